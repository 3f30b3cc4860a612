metrics:
  gpu_count:
    title: GPU 数量
  gpu_memory_total:
    title: 显存容量
    causes: 同型号的其他规格，或虚拟 GPU。
    action: 对照订单核对部件号。
  gpu_power_limit:
    title: GPU 功耗上限
    causes: 被 `nvidia-smi -pl` 调低，或 BMC 因缺少电源而限制了功耗。
    action: 检查电源，并用 `nvidia-smi -pl WATTS` 恢复上限。
  gpu_idle_temperature:
    title: GPU 空载温度
  gpu_idle_power:
    title: GPU 空载功耗
  gpu_ecc_corrected:
    title: GPU 累计已纠正 ECC 错误
  gpu_ecc_uncorrectable:
    title: GPU 累计不可纠正 ECC 错误
  gpu_remapped_rows:
    title: 已重映射的显存行
  gpu_retired_pages:
    title: 已隔离的显存页
  gpu_new_ecc_corrected:
    title: 新增已纠正 ECC 错误
  gpu_new_ecc_uncorrectable:
    title: 新增不可纠正 ECC 错误
  gpu_new_bad_rows:
    title: 新替换的显存行或页
  gpu_new_pcie_replays:
    title: 新增 PCIe 重传
  gpu_new_pcie_rollovers:
    title: 新增 PCIe 重传计数翻转
  nvlinks_active:
    title: 活动 NVLink 数
  nvlinks_to_peer:
    title: 到对端的 NVLink 数
  nvlink_speed:
    title: 最慢 NVLink 的速率
  nvlink_errors:
    title: NVLink 累计错误
  nvlink_new_errors:
    title: 新增 NVLink 错误

findings:
  gpu.no_answer:
    message: 无法列出 GPU，不能确认其是否空闲、可否加压：{said}
    causes: 驱动未安装或未加载、升级后未重启，或被 Secure Boot 拦截。
    action: 确保 `nvidia-smi` 在主机上能正常运行，然后重新发起测试。
  gpu.busy:
    message: 正被 {processes} 占用
    action: 迁走主机上的业务或等其结束，然后重新发起测试。
  gpu.held:
    message: 显存被占用 {mib} MiB，但看不到占用的进程
    causes: 进程在其他容器中，或已僵死在驱动里。
    action: 在宿主机上用 `fuser -v /dev/nvidia*` 查找，或重启主机，然后重新发起测试。
  gpu.missing:
    message: GPU 掉卡：应有 {expected} 块，只有 {found} 块在位
    causes: 供电线松动或故障、GPU 或 Riser 卡未插好，或 GPU 损坏。
    action: 根据模组编号，或与完好主机比对地址，找到缺卡的槽位。断电后重新插拔该 GPU，仍不识别则更换。
  gpu.unattached:
    message: 在 PCI 总线上可见，但驱动只识别到 {expected} 块 GPU 中的 {found} 块，不含这一块
    causes: 初始化失败、被绑定到 vfio-pci，或对当前容器不可见。
    action: 用 `lspci -k` 查看其驱动，并查看内核日志中的 NVRM 行。若断电重启后仍初始化失败，则更换。
  gpu.surplus:
    message: 本机有 {found} 块 GPU，应为 {expected} 块
    action: 对照订单核对主机；若是机型配置有误，请更正。
  gpu.lost:
    message: 掉卡，无响应：{said}
    causes: 供电线松动或故障、GPU 或 Riser 卡未插好，或 GPU 损坏。
    action: 保存 `nvidia-bug-report.sh` 的日志，然后整机断电，重新插拔该 GPU 及其线缆。再次掉卡则更换。
  gpu.vanished:
    message: 预检时在位，测试后掉卡
    causes: 供电线松动或故障、GPU 或 Riser 卡未插好，或 GPU 损坏。
    action: 保存 `nvidia-bug-report.sh` 的日志，然后整机断电，重新插拔该 GPU 及其线缆。再次掉卡则更换。
  gpu.faulted:
    message: nvidia-smi 退出码为 {exit}：{meaning}
    causes: 供电线松动或故障、GPU 或 Riser 卡未插好，或 GPU 损坏。
    action: 保存 `nvidia-bug-report.sh` 的日志，然后整机断电，重新插拔该 GPU 及其线缆。再次掉卡则更换。
  gpu.inforom:
    message: infoROM 损坏，其中的显存坏块记录不可信
    action: 请厂商重刷 infoROM 或更换 GPU。
  gpu.query_failed:
    message: "{said}"
    causes: 该卡没有此传感器，或传感器故障。
    action: 若其他 GPU 能正常返回该项，将主机断电重启后重测。
  gpu.unreported:
    message: nvidia-smi 未给出 {what} 的值
    causes: 开启了 MIG、是虚拟 GPU、用户权限不足，或型号与机型配置不符。
    action: 以 root 身份在整卡上运行，或从机型配置中去掉该指标。
  gpu.model:
    message: 型号为 {found}，应为 {expected}
    action: 对照订单核对主机；若是机型配置有误，请更正。
  gpu.vbios:
    message: VBIOS 为 {found}，而其他卡为 {usual}
    causes: 换过 GPU，或升级中途中断。
    action: 请厂商将所有 GPU 统一到同一版本。
  gpu.ecc_mode:
    message: ECC 状态为{found}，机型配置要求{expected}
    action: 用 `nvidia-smi -e 1`（开启）或 `-e 0`（关闭）设置，重启后重测。
  gpu.ecc_off:
    message: ECC 已关闭，显存错误不会被统计
    action: 运行 `nvidia-smi -e 1` 并重启。
  gpu.ecc_changing:
    message: 下次重启后 ECC 将变为{pending}
    action: 重启后重测，使测试状态与实际使用一致。
  gpu.ecc_errors:
    message: 驱动加载以来出现 {count} 次不可纠正 ECC 错误
    causes: 显存故障。
    action: 保存 `nvidia-bug-report.sh` 的日志并提交厂商。复位 GPU 以替换坏行，然后重新压测。若错误再现或重映射失败，更换 GPU。
  gpu.ecc_history:
    message: 历史上出现过 {count} 次不可纠正 ECC 错误
    causes: 显存有坏行；若没有待处理的修复，则坏行已被替换。
    action: 运行完整压测。若是按新卡采购的，请厂商说明其使用历史。
  gpu.repair_pending:
    message: 显存修复需复位后才能生效（{flag}）
    causes: 显存故障。
    action: 重启主机，然后重新压测。
  gpu.beyond_repair:
    message: 显存已无法修复（{flag}）
    causes: 显存故障。
    action: 将 `nvidia-bug-report.sh` 的日志提交厂商，并更换 GPU。
  gpu.needs_recovery:
    message: 驱动要求执行恢复操作：{action}
    causes: 此前发生过故障，内核日志中有对应的 Xid。
    action: 保存内核日志，重启主机后重测。
  gpu.hot_at_rest:
    message: 空载时已达温度上限（{celsius} °C）
    causes: 散热器安装不良、风扇或水泵停转，或显存堆栈过热。
    action: 检查进风、风扇和冷却液，再重新安装散热器。
  gpu.slowed_at_rest:
    message: 空载时已降频（{reason}）
    causes: 电源或线缆触发了 Power Brake，或传感器故障。
    action: 检查电源和线缆，并查看 BMC 事件日志。
  gpu.power_lowered:
    message: 功耗上限为 {watts:g} W，低于默认值 {default:g} W
    action: 用 `nvidia-smi -pl WATTS` 恢复，或将约定的上限写入机型配置。
  gpu.mig:
    message: MIG 已开启，测试只能用到该 GPU 的一部分
    action: 用 `nvidia-smi -mig 0` 关闭后重测。
  gpu.narrow:
    message: PCIe 链路宽度为 x{width}，应为 x{expected}
    causes: 槽位通道数不足、卡或 Riser 卡未插好，或空载节能。
    action: 运行 pcie 阶段，该阶段会读取链路两端的状态。
  gpu.new_ecc_errors:
    message: 测试期间出现 {count} 次不可纠正 ECC 错误
    causes: 显存故障。
    action: 保存 `nvidia-bug-report.sh` 的日志并提交厂商。复位 GPU 以替换坏行，然后重新压测。若错误再现或重映射失败，更换 GPU。
  gpu.many_corrected:
    message: 累计已纠正 ECC 错误 {count} 次
    causes: 显存颗粒正在失效。
    action: 运行压测。若计数继续增长，更换该 GPU。
  gpu.new_corrected:
    message: 测试期间出现 {count} 次已纠正 ECC 错误
    causes: 显存存在弱单元，数据未受损。
    action: 重新压测。若计数持续增长，将两次的报告提交厂商。
  gpu.new_bad_rows:
    message: 测试期间有 {count} 个显存行或页被弃用
    causes: 显存故障。
    action: 保存 `nvidia-bug-report.sh` 的日志并提交厂商。复位 GPU 以替换坏行，然后重新压测。若错误再现或重映射失败，更换 GPU。
  gpu.pcie_replays:
    message: 测试期间 PCIe 链路重传 {count} 个包，重新训练 {rollovers} 次
    causes: 卡、Riser 卡或线缆未插好，导致信号质量差。
    action: 重新插拔该卡及其 Riser 卡，然后重跑 bandwidth 阶段。
  gpu.was_slowed:
    message: 测试期间降频 {seconds:g} 秒（{reason}）
    causes: 散热不良或进风过热；若为 Power Brake，则是供电不足。
    action: 查看压测时的温度和 BMC 事件日志。
  fabric.manager_down:
    message: Fabric Manager 状态为 {state}，缺少它 CUDA 会报 802 错误
    causes: 其版本与驱动不一致，或 NVSwitch 初始化失败。
    action: 安装并启动与驱动匹配的版本。若仍失败，查看 /var/log/fabricmanager.log。
  fabric.managed_elsewhere:
    message: Fabric Manager 状态为 {state}，但所有 GPU 均已注册到 NVLink Fabric
    causes: 它运行在容器或宿主机上，或注册完成后已停止。
    action: 若它不是在别处运行，请启动它。
  fabric.not_at_boot:
    message: Fabric Manager 正在运行，但未设为开机自启
    action: 运行 `systemctl enable {unit}`。
  fabric.unregistered:
    message: NVLink Fabric 注册状态为 {state}，应为 Completed
    causes: Fabric Manager 未运行，或仍在启动中。
    action: 启动 Fabric Manager，等待一分钟后重测。在 NVL72 机柜中，它运行在交换托盘上。
  fabric.refused:
    message: 无法注册到 NVLink Fabric：{said}
    causes: GPU 模组未插好、NVSwitch 或基板故障，或固件不配套。
    action: 将主机断电重启。若复现，将 /var/log/fabricmanager.log 和 `nvidia-bug-report.sh` 的日志提交厂商。
  fabric.unhealthy:
    message: NVLink Fabric 健康状态为 {said}
    causes: GPU 模组未插好、NVSwitch 或基板故障，或固件不配套。
    action: 将主机断电重启。若复现，将 /var/log/fabricmanager.log 和 `nvidia-bug-report.sh` 的日志提交厂商。
  topology.short:
    message: 通过 {found} 条 NVLink 与其他 GPU 相连，应为 {expected} 条
    causes: GPU 模组或桥接器未插好。若所有 GPU 都缺链路，则是 NVSwitch 或 Fabric Manager 的问题。
    action: 将主机断电重启。若复现，重新安装 GPU 模组或桥接器，或更换基板。
  topology.pair:
    message: 到 {peer} 的通路为 {path}，应为 NV{expected}
    causes: GPU 模组未插好、NVSwitch 或基板故障，或固件不配套。
    action: 将主机断电重启。若复现，将 /var/log/fabricmanager.log 和 `nvidia-bug-report.sh` 的日志提交厂商。
  topology.part_of_board:
    message: "{count} 个 GPU 通过 NVSwitch 互联，而此类基板应有 8 个"
    causes: 有 GPU 掉卡，或这是只分到部分 GPU 的容器或虚拟机。
    action: 用 `lspci -d 10de:` 清点 GPU，并查看内核日志。
  topology.uneven:
    message: 到对端最多只有 {found} 条 NVLink，而其他卡有 {most} 条
    causes: 该卡未装桥接器，或有链路断开。
    action: 指定带 `links` 的机型配置，以明确本机应有的链路数。
  nvlink.down:
    message: 正常的 NVLink 有 {active} 条，应为 {expected} 条（{source}）。断开的链路：{links}
    causes: GPU 模组或桥接器未插好。若所有 GPU 都缺链路，则是 NVSwitch 或 Fabric Manager 的问题。
    action: 将主机断电重启。若复现，重新安装 GPU 模组或桥接器，或更换基板。
  nvlink.none:
    message: 没有活动的 NVLink
    causes: 未装桥接器的 PCIe 卡属正常；若是 SXM 机型，则为模组未插好或故障。
    action: 将主机断电重启。若复现，重新安装 GPU 模组或桥接器，或更换基板。
  nvlink.unused:
    message: NVLink {links} 未激活，其他卡的活动链路也不比它多
    causes: 桥接卡、A800 和 H800 本就如此；否则是有 NVSwitch 未工作。
    action: 指定带 `links` 的机型配置，以明确本机应有的链路数。
  nvlink.slow:
    message: NVLink {links} 降速至 {speed:g} GB/s，应为 {expected:g} GB/s
    causes: GPU 模组或桥接器未插好。若所有 GPU 都缺链路，则是 NVSwitch 或 Fabric Manager 的问题。
    action: 将主机断电重启。若复现，重新安装 GPU 模组或桥接器，或更换基板。
  nvlink.dropped:
    message: 测试期间有 NVLink 断开：{links}
    causes: GPU 模组或桥接器未插好。若所有 GPU 都缺链路，则是 NVSwitch 或 Fabric Manager 的问题。
    action: 将主机断电重启。若复现，重新安装 GPU 模组或桥接器，或更换基板。
  nvlink.retrained:
    message: 测试期间 NVLink 出错并触发了链路恢复：{said}
    causes: GPU 模组或桥接器未插好。若所有 GPU 都缺链路，则是 NVSwitch 或 Fabric Manager 的问题。
    action: 将主机断电重启。若复现，重新安装 GPU 模组或桥接器，或更换基板。
  nvlink.new_errors:
    message: 测试期间出现 NVLink 错误：{said}
    causes: 该链路信号质量差。
    action: 重跑 p2p 和 collective 阶段。若该链路的计数持续增长，通知厂商。
  nvlink.old_errors:
    message: 此前已有 NVLink 错误计数：{said}
    causes: 该链路信号质量差，或是开机时链路训练产生的。
    action: 观察负载下是否增长；测试中的 `postflight.nvlink` 会做这项检查。
