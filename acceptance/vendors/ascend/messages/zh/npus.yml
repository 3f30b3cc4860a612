metrics:
  npu_count:
    title: NPU 芯片数量
  npu_memory_total:
    title: NPU 显存容量
    causes: 同型号的其他规格。
    action: 对照订单核对部件号。
  npu_idle_temperature:
    title: NPU 空载温度
  npu_idle_power:
    title: NPU 卡空载功耗
  npu_ecc_corrected:
    title: NPU 累计已纠正 ECC 错误
  npu_ecc_uncorrectable:
    title: NPU 累计不可纠正 ECC 错误
  npu_isolated_pages:
    title: 已隔离的显存页
  npu_new_ecc_corrected:
    title: 新增已纠正 ECC 错误
  npu_new_ecc_uncorrectable:
    title: 新增不可纠正 ECC 错误
  npu_new_pcie_errors:
    title: NPU 统计的新增 PCIe 错误
  hccs_links_active:
    title: 活动 HCCS 链路数
  hccs_peers:
    title: 经 HCCS 可达的芯片数
  hccs_speed:
    title: 最慢 HCCS 链路的速率
    causes: 任一端的 NPU 模组未插好，或基板故障。
    action: 整机断电重启后重测。若故障依旧，请厂商重新安装两端的模组，仍不行则更换模组或基板。
  hccs_errors:
    title: HCCS 累计错误
  hccs_new_errors:
    title: 新增 HCCS 错误

findings:
  npu.no_answer:
    message: 无法列出 NPU，不能确认其是否空闲、可否加压：{said}
    causes: 驱动未安装或未加载，或设备被容器占用。
    action: 确保 `npu-smi info` 和 `npu-smi info -m` 在主机上能正常运行，然后重新发起测试。
  npu.busy:
    message: 正被 {processes} 占用
    action: 迁走主机上的业务或等其结束，然后重新发起测试。
  npu.held:
    message: 显存被占用 {mib} MiB，但看不到占用的进程
    causes: 进程在容器中，或已僵死在驱动里。
    action: 在宿主机上用 `fuser -v /dev/davinci*` 查找，或重启主机，然后重新发起测试。
  npu.no_cann:
    message: CANN Toolkit 不在 accept 的查找路径中，版本未知
    action: 安装 CANN，或用 `--set run.cann_home=FOLDER` 指定其目录。
  npu.unreported:
    message: 步骤 {step} 没有可用的结果：{said}
    causes: 芯片无响应、用户权限不足，或型号与机型配置不符。
    action: 查看该步骤的原始输出，并在主机上以 root 身份运行其命令。
  npu.missing:
    message: NPU 掉卡：应有 {expected} 个芯片，只有 {found} 个在位
    causes: 供电故障、过热、模组或卡未插好，或 NPU 损坏。
    action: 与完好主机比对，找到缺失的位置。断电后重新插拔该 NPU，仍不识别则更换。
  npu.unattached:
    message: 在 PCI 总线上可见，但驱动只识别到 {expected} 个芯片中的 {found} 个，不含这一个
    causes: 初始化失败，或被绑定到 vfio-pci。
    action: 查看 `lspci -k` 和内核日志。若断电重启后仍初始化失败，则更换。
  npu.surplus:
    message: 本机有 {found} 个 NPU 芯片，应为 {expected} 个
    action: 对照订单核对主机；若是机型配置有误，请更正。
  npu.vanished:
    message: 预检时在位，测试后掉卡
    causes: 供电故障、过热、模组或卡未插好，或 NPU 损坏。
    action: 用 `msnpureport -f` 保存设备日志，然后整机断电重启。若再次发生，将日志提交厂商并更换 NPU。
  npu.dead:
    message: 健康状态为 {said}
    causes: 供电故障、过热、模组或卡未插好，或 NPU 损坏。
    action: 用 `msnpureport -f` 保存设备日志，然后整机断电重启。若再次发生，将日志提交厂商并更换 NPU。
  npu.unhealthy:
    message: 健康状态为 {said}
    action: 在华为的健康故障列表中查询 `npu-smi info -t health -i CARD -c CHIP` 给出的故障码，并连同 `msnpureport -f` 导出的设备日志提交厂商。
  kernel.npu_heartbeat:
    message: 驱动检测到 NPU 心跳丢失（{count} 行）：{said}
    causes: NPU 自身的系统崩溃，或其 PCIe 链路故障。
    action: 用 `msnpureport -f` 保存设备日志，然后整机断电重启。若再次发生，将日志提交厂商并更换 NPU。
  npu.model:
    message: 型号为 {found}，应为 {expected}
    action: 对照订单核对主机；若是机型配置有误，请更正。
  npu.firmware:
    message: 固件版本为 {found}，而其他卡为 {usual}
    causes: 换过 NPU，或升级中途中断。
    action: 安装同一 HDK 版本的驱动和固件，重启后重测。
  npu.incompatible:
    message: 固件 {firmware} 与驱动 {driver} 不配套
    action: 安装同一 HDK 版本的驱动和固件，重启后重测。
  npu.compatibility_unknown:
    message: npu-smi 无法判断固件 {firmware} 与驱动 {driver} 是否配套
    action: 安装同一 HDK 版本的驱动和固件，重启后重测。
  npu.ecc_errors:
    message: 启动以来出现 {count} 次不可纠正 ECC 错误
    causes: NPU 显存故障。
    action: 将 `msnpureport -f` 导出的设备日志提交厂商。重启以隔离坏页，然后重新压测。若错误再现，更换 NPU。
  npu.ecc_history:
    message: 历史上出现过 {count} 次不可纠正 ECC 错误
    action: 运行完整压测。若是按新卡采购的，请厂商说明其使用历史。
  npu.isolated_pages:
    message: 有 {count} 个显存页因不可纠正错误被隔离
    causes: NPU 显存故障。
    action: 达到 {limit} 页即更换 NPU；未达到则运行完整压测。
  npu.new_ecc_errors:
    message: 测试期间出现 {count} 次不可纠正 ECC 错误，隔离了 {pages} 页
    causes: NPU 显存故障。
    action: 将 `msnpureport -f` 导出的设备日志提交厂商。重启以隔离坏页，然后重新压测。若错误再现，更换 NPU。
  npu.many_corrected:
    message: 累计已纠正 ECC 错误 {count} 次
    causes: NPU 显存存在弱单元。
    action: 运行压测，若计数增长则更换该 NPU。
  npu.new_corrected:
    message: 测试期间出现 {count} 次已纠正 ECC 错误
    causes: NPU 显存存在弱单元。
    action: 重新压测，若计数持续增长则通知厂商。
  npu.pcie_errors:
    message: "{when}出现 {count} 次 PCIe 错误"
    causes: 模组、卡或 Riser 卡未插好。
    action: 重新加压。若计数持续增长，重新插拔该 NPU。
  hccs.unhealthy:
    message: HCCS 健康状态为 {status}
    causes: 任一端的 NPU 模组未插好，或基板故障。
    action: 整机断电重启后重测。若故障依旧，请厂商重新安装两端的模组，仍不行则更换模组或基板。
  hccs.down:
    message: "{expected} 条 HCCS 链路中只有 {found} 条正常（断开的链路：{down}）"
    causes: 任一端的 NPU 模组未插好，或基板故障。
    action: 整机断电重启后重测。若故障依旧，请厂商重新安装两端的模组，仍不行则更换模组或基板。
  hccs.narrow:
    message: HCCS 链路 {link} 的 {expected} 条通道中只有 {lanes} 条在工作
    causes: 任一端的 NPU 模组未插好，或基板故障。
    action: 整机断电重启后重测。若故障依旧，请厂商重新安装两端的模组，仍不行则更换模组或基板。
  hccs.few_peers:
    message: 经 HCCS 可达 {found} 个芯片，应为 {expected} 个
    causes: 型号与机型配置不符，或链路故障。
    action: 对照订单核对主机，链路状态见 `devices.hccs`。
  hccs.degraded:
    message: HCCS 链路 {link} 在测试期间通道减少或降速：从 {before} 降至 {after} Gb/s
    causes: 任一端的 NPU 模组未插好，或基板故障。
    action: 整机断电重启后重测。若故障依旧，请厂商重新安装两端的模组，仍不行则更换模组或基板。
  hccs.new_errors:
    message: 测试期间 HCCS 链路 {link} 出现 {count} 次错误或重传
    causes: 任一端的 NPU 模组未插好，或基板故障。
    action: 整机断电重启后重测。若故障依旧，请厂商重新安装两端的模组，仍不行则更换模组或基板。
  hccs.old_errors:
    message: HCCS 累计错误 {count} 次
    action: 加压后再读一次计数，只有计数增长才说明有故障。
