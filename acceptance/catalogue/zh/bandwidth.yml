metrics:
  h2d_bandwidth:
    title: 主机到 GPU 带宽
    causes: GPU 或其上游交换芯片的 PCIe 链路降宽或降速，或所在 NUMA 节点的内存通道未插满。
    action: 运行 `pcie` 和 `memory` 阶段。若均通过且数值复现，请厂商检查该 GPU 及其 PCIe 通路。
  d2h_bandwidth:
    title: GPU 到主机带宽
    causes: GPU 或其上游交换芯片的 PCIe 链路降宽或降速，或所在 NUMA 节点的内存通道未插满。
    action: 运行 `pcie` 和 `memory` 阶段。若均通过且数值复现，请厂商检查该 GPU 及其 PCIe 通路。
  local_copy_bandwidth:
    title: GPU 显存带宽
    causes: 显存频率被调低、GPU 降频，或 GPU 上有其他任务。
    action: 测试期间查看 `nvidia-smi -q -d CLOCK,PERFORMANCE`。若 GPU 空闲且为默认频率时数值仍复现，提交厂商处理。
  local_traffic_bandwidth:
    title: GPU 显存带宽（读加写）
    causes: 显存频率被调低、GPU 降频，或 GPU 上有其他任务。
    action: 测试期间查看 `nvidia-smi -q -d CLOCK,PERFORMANCE`。若 GPU 空闲且为默认频率时数值仍复现，提交厂商处理。
  peer_read_bandwidth:
    title: GPU 间读带宽
    causes: NVLink 断开或正在重传；若走 PCIe，则为链路降宽或开启了 ACS。
    action: 查看 `nvidia-smi nvlink -s` 和 `nvidia-smi nvlink -e`，并运行 `pcie` 阶段。若数值复现，重新插拔或更换该 GPU。
  peer_write_bandwidth:
    title: GPU 间写带宽
    causes: NVLink 断开或正在重传；若走 PCIe，则为链路降宽或开启了 ACS。
    action: 查看 `nvidia-smi nvlink -s` 和 `nvidia-smi nvlink -e`，并运行 `pcie` 阶段。若数值复现，重新插拔或更换该 GPU。
  copy_bandwidth:
    title: 拷贝带宽
  copy_latency:
    title: 访存时延
  peer_read_bandwidth_by_gpu:
    title: 单卡与其他 GPU 间读带宽的中位数
    causes: NVLink 断开或正在重传；若走 PCIe，则为链路降宽或开启了 ACS。
    action: 查看 `nvidia-smi nvlink -s` 和 `nvidia-smi nvlink -e`，并运行 `pcie` 阶段。若数值复现，重新插拔或更换该 GPU。
  peer_write_bandwidth_by_gpu:
    title: 单卡与其他 GPU 间写带宽的中位数
    causes: NVLink 断开或正在重传；若走 PCIe，则为链路降宽或开启了 ACS。
    action: 查看 `nvidia-smi nvlink -s` 和 `nvidia-smi nvlink -e`，并运行 `pcie` 阶段。若数值复现，重新插拔或更换该 GPU。

findings:
  bandwidth.wrong_data:
    message: "{test} 中拷贝前后的数据不一致"
    causes: 显存或链路故障。若 GPU 之间走 PCIe，也可能是 IOMMU 对 P2P 流量做了地址转换。
    action: 在内核日志中查找 Xid 或 IOMMU 错误。用 CUDA_VISIBLE_DEVICES 逐步缩小范围来定位 GPU，并将输出提交厂商。
  bandwidth.unmeasured:
    message: "{test} 未给出该 GPU 的数值"
    action: 查看原始输出，然后重跑本阶段。
  bandwidth.nothing_measured:
    message: nvbandwidth 未测出任何数据
    causes: 所有测试项都被跳过（如不支持 P2P 时的 GPU 间测试），或测试项名称不存在。
    action: 选用 `nvbandwidth --list` 列出且本机支持的测试项。
  bandwidth.no_local_copy:
    message: nvbandwidth {version} 无法测量显存带宽
    action: 安装 nvbandwidth v0.7 或更高版本。
  bandwidth.fallback:
    message: 以 bandwidthTest 代替了 nvbandwidth，因此未校验拷贝的数据，也未判定 GPU 间拷贝的限值
    action: 安装 nvbandwidth，以便测得更全面。
  bandwidth.no_such_gpu:
    message: bandwidthTest 未找到指定的 GPU，实际测的是 GPU 0
    action: 确保 `deviceQuery` 能列出该 GPU，然后复测。
  bandwidth.summed:
    message: 这些数值是多块 GPU 的合计，未作判定
    action: 用 `--device=N` 对每块 GPU 各运行一次 bandwidthTest。
  bandwidth.pageable:
    message: 可分页内存的拷贝本来就慢，未作判定
    action: 加上 `--memory=pinned` 运行 bandwidthTest。
  bandwidth.small:
    message: 小于 16 MB 的拷贝跑不满链路，未作判定
    action: 以默认或更大的数据量运行 bandwidthTest。
