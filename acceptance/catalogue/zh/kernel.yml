metrics:
  kernel_fault_lines:
    title: 内核日志异常行数

findings:
  kernel.refused:
    message: 当前用户无权读取内核日志，未作检查：{said}
    action: 以 root 登录或设置 `ansible_become`。在容器中需添加 SYSLOG capability。
  kernel.empty:
    message: 内核日志为空，无法反映本机状况
    causes: 日志被 `dmesg -C` 清空，或容器内不可见。
    action: 重启主机，然后重新发起测试。
  kernel.overwritten:
    message: 日志从开机后 {minutes} 分钟才开始，此前的内容未检查
    causes: 日志被清空，或旧内容已被覆盖。
    action: 判定完整日志：先运行 `journalctl -k -b > kernel.log`，再运行 `accept judge kernel.log`。
  kernel.gap:
    message: 日志已追溯不到预检时刻，各次加压之间的内容可能丢失
    causes: 日志被清空，或有程序在大量刷日志。
    action: 制止刷日志，或加上启动参数 `log_buf_len=16M`。各加压步骤已分别保留了当时的日志。
  kernel.gpu_off_bus:
    message: GPU 掉卡（{count} 行）：{said}
    causes: 供电线松动或故障、过热、Riser 卡或交换芯片不良，或 GPU 损坏。
    action: 保存 `nvidia-bug-report.sh` 的日志，然后整机断电，重新插拔该 GPU 及其线缆。再次掉卡则更换。
  kernel.gpu_init_failed:
    message: 驱动无法初始化 GPU（{count} 行）：{said}
    causes: GPU 损坏、BIOS 分配的 PCI 地址空间不足，或内核模块类型不对。
    action: 开启 Above 4G Decoding，并使用 NVIDIA 为该型号指定的内核模块。若断电重启后仍失败，更换 GPU。
  kernel.driver_mismatch:
    message: 某程序的 NVIDIA 库与内核模块版本不匹配（{count} 行）：{said}
    causes: 升级驱动后未重启，或容器自带了库。
    action: 重启主机，使模块与库的版本一致。
  kernel.pcie_uncorrected:
    message: 未纠正的 PCIe 错误（{count} 行）：{said}
    causes: 卡、Riser 卡或线缆未插好。日志中的地址往往是该卡的上游端口。
    action: 用 `lspci -tv` 找到该设备。插卡或硬盘可重新插拔，仍报错则对调槽位。基板上的模组请厂商维修。
  kernel.pcie_corrected:
    message: 已纠正的 PCIe 错误（{count} 行）：{said}
    causes: 卡、Riser 卡或线缆未插好。日志中的地址往往是该卡的上游端口。
    action: 少量出现无碍。若持续出现，用 `lspci -tv` 找到该设备并检修其链路。
  kernel.pcie_link_down:
    message: PCIe 链路断开（{count} 行）：{said}
    causes: 卡或硬盘被拔出、掉电或损坏。
    action: 用 `lspci -tv` 找到该设备。插卡或硬盘可重新插拔，仍报错则对调槽位。基板上的模组请厂商维修。
  kernel.memory_uncorrected:
    message: 未纠正的内存错误（{count} 行）：{said}
    causes: 内存条故障或未插好，或所在内存通道有问题。
    action: 在 BMC 事件日志中找到槽位，更换该内存条。
  kernel.memory_corrected:
    message: 已纠正的内存错误（{count} 行）：{said}
    causes: 内存条老化或未插好。
    action: 运行 memory 阶段。若该内存条的错误继续增加，则更换。
  kernel.machine_check:
    message: 未纠正的硬件错误（{count} 行）：{said}
    causes: CPU、内存条或主板故障，或供电不稳。
    action: 将内核日志和 BMC 事件日志提交厂商。
  kernel.corrected_check:
    message: 已纠正的硬件错误（{count} 行）：{said}
    causes: 内存条、CPU 缓存或链路不稳定。
    action: 用 `ras-mc-ctl --errors` 解析。若同一部件持续报错，则更换。
  kernel.disk_error:
    message: 硬盘 I/O 请求失败（{count} 行）：{said}
    causes: 硬盘、线缆或背板故障，或硬盘被拔出。
    action: 查看该盘的 SMART 数据并重新插拔。若仍报错则更换。
  kernel.gpu_needs_reset:
    message: 驱动丢失了 GPU，或需要复位 GPU（{count} 行）：{said}
    causes: GPU 固件崩溃，或 GPU 及其链路故障。
    action: 保存 `nvidia-bug-report.sh` 的日志，将主机断电重启。若复现，更换该 GPU。
  kernel.iommu_fault:
    message: IOMMU 拒绝了设备的内存访问（{count} 行）：{said}
    causes: 点对点流量经过 IOMMU 地址转换、驱动缺陷，或设备故障。
    action: 加上启动参数 `iommu=pt` 后重测。若复现，将日志提交厂商。
  kernel.driver_error:
    message: 驱动记录了 accept 不认识的错误（{count} 行）：{said}
    action: 向厂商确认其含义。重启后重测；若确认无害，可将其中的文字加入测试方案的 `preflight.harmless_lines`。
  kernel.nic_fault:
    message: 网卡报告故障（{count} 行）：{said}
    causes: 网卡或光模块过热，或固件崩溃。
    action: 检查其风道和固件。若复现，更换网卡。
  kernel.cpu_hot:
    message: CPU 因过热降频（{count} 行）：{said}
    causes: 散热器安装不良、风扇转速低，或进风过热。
    action: 运行 cpu 阶段，测量负载下的温度。
  kernel.crash:
    message: CPU 锁死或内核 panic（{count} 行）：{said}
    causes: CPU 或主板故障，或固件、驱动有 bug。
    action: 将内核日志和 BMC 事件日志提交厂商。
  kernel.stall:
    message: 内核卡顿或触发 bug（{count} 行）：{said}
    causes: 驱动 bug、设备或文件服务器无响应，或主机过载。
    action: 查看该行下方的调用栈，其中会指出是哪个驱动。
  kernel.oom:
    message: 主机内存耗尽，有进程被终止（{count} 行）：{said}
    causes: 主机上有其他任务，或分给测试的内存过多。这不是硬件故障。
    action: 若当时有测试在运行，其结果无效。释放内存后重跑该阶段。
  kernel.cgroup_oom:
    message: 有进程因达到 cgroup 内存上限被终止（{count} 行）：{said}
    action: 若被终止的是测试进程，解除限制后重跑该阶段。
  xid.lost:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: 供电线松动或故障、过热、Riser 卡或交换芯片不良，或 GPU 损坏。
    action: 保存 `nvidia-bug-report.sh` 的日志，然后整机断电，重新插拔该 GPU 及其线缆。再次掉卡则更换。
  xid.memory:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: 显存故障。
    action: 保存 `nvidia-bug-report.sh` 的日志并提交厂商。复位 GPU 以替换坏行，然后重新压测。若错误再现或重映射失败，更换 GPU。
  xid.wear:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: 显存存在弱单元。
    action: 修复状态见 `devices.memory` 和 `postflight.gpus`。
  xid.nvlink:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: GPU 模组或桥接器未插好、NVSwitch 故障，或对端 GPU 故障。
    action: 将主机断电重启后运行 p2p 阶段。若复现，将日志提交厂商。
  xid.reset:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: GPU 故障，或驱动、GPU 固件有 bug。
    action: 重启，并使用厂商推荐的驱动重测。若同一块 GPU 复现，则更换。
  xid.program:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: 程序 bug。若同一测试在其他 GPU 上正常，则是该 GPU 的问题。
    action: 运行 diag 和 burn 阶段。若在该 GPU 上再次触发，则更换。
  xid.aftermath:
    message: Xid {number}，{meaning}（{count} 行）：{said}
    causes: 有程序被终止，或此前出现过其他 Xid。
    action: 若有其他 Xid，按其处理。单独出现则无碍。
  xid.other:
    message: Xid {number}（{count} 行）：{said}
    action: 到 docs.nvidia.com/deploy/xid-errors 查询该编号。
  sxid.fatal:
    message: NVSwitch 致命错误，SXid {number}（{count} 行）：{said}
    causes: NVSwitch 或基板故障，或该链路上的 GPU 故障。
    action: 若先有 GPU 报了 Xid，按该 Xid 处理。否则将主机断电重启；若复现，将 `nvidia-bug-report.sh` 的日志提交厂商。
  sxid.survived:
    message: NVSwitch 非致命错误，SXid {number}（{count} 行）：{said}
    action: 运行 p2p 和 collective 阶段。若持续出现，将日志提交厂商。
