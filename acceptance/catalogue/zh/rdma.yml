metrics:
  rdma_write_bandwidth:
    title: RDMA 写带宽
    causes: 线缆、光模块或交换机端口不良，网卡的 PCIe 链路偏慢，或有其他流量。若使用显存，也可能是 ACS 或 IOMMU。
    action: 依次更换线缆、交换机端口和网卡，每换一项就重跑本阶段。若加上 `--set rdma.memory=host` 能通过，则改为排查 GPU 与网卡之间的通路。
  rdma_write_latency:
    title: RDMA 写时延
    causes: 线缆不良引起重传、拥塞、路径过长，或 CPU 处于节能状态。
    action: 查看端口的错误计数，并在网络空闲时重跑本阶段。
  rdma_write_latency_p99:
    title: RDMA 写时延（P99）
  rdma_other_bandwidth:
    title: RDMA 带宽
  rdma_other_latency:
    title: RDMA 时延

findings:
  rdma.too_few:
    message: 应有 {expected} 条轨道，只有 {found} 条可测
    action: 先解决 `links` 阶段指出的问题，再重跑本阶段。
  rdma.inactive:
    message: 端口状态为 {state}，未测试
    action: 先解决 `links` 阶段指出的问题，再重跑本阶段。
  rdma.no_gid:
    message: 端口没有 RoCE v2 地址，未测试
    action: 为该端口的网口配置 IP 地址，然后重跑本阶段。
  rdma.no_cuda:
    message: perftest 编译时未启用 CUDA，未测试 GPUDirect
    action: 用 `CUDA_H_PATH=/usr/local/cuda/include/cuda.h` 编译 perftest，或用 `--set rdma.memory=host` 改用主机内存。
  rdma.no_gpudirect:
    message: nvidia_peermem 和 DMA-BUF 均不可用，未测试 GPUDirect
    causes: DMA-BUF 需要开源 GPU 驱动、Linux 5.12，以及支持 `--use_cuda_dmabuf` 的 perftest。
    action: 运行 `modprobe nvidia_peermem`，或用 `--set rdma.memory=host` 改用主机内存。
  rdma.far_gpu:
    message: "{ports} 所在的 PCIe 交换芯片下没有 GPU，未测试 GPUDirect"
    causes: 主机设计如此、GPU 掉卡，或虚拟机隐藏了 PCIe 拓扑。
    action: 用 `--set rdma.memory=gpu` 或 `--set rdma.memory=host` 明确指定。
  rdma.no_gpu:
    message: 指定了使用显存，但本机没有 perftest 可用的 GPU
    action: 加上 `--set rdma.memory=host` 运行本阶段。
  rdma.unlike_ends:
    message: "{host} 无法使用显存，已改用主机内存测试"
    action: 先解决该主机 `rdma.ready` 检查项指出的问题，再重跑本阶段。
  rdma.unanswered:
    message: 对端不再响应写操作：{said}
    causes: 线缆不良、线缆接到了其他轨道的交换机，或两端被分区隔离。
    action: 核对线缆走向，再依次更换线缆、交换机端口和网卡。
  rdma.no_route:
    message: 写操作均未到达对端：{said}
    causes: 在 RoCE 网络中，多为缺少路由、VLAN 问题、GID 有误或 MTU 不一致；否则是线缆问题。
    action: 用 `ping -I IF -M do -s SIZE` 从本端网口 ping 对端端口的地址。
  rdma.no_memory:
    message: 无法向网卡注册缓冲区：{said}
    causes: 可锁定内存的上限太低。若使用显存，则是 nvidia_peermem 或 DMA-BUF 不可用。
    action: 调高 `ulimit -l`、加载 nvidia_peermem，或加上 `--set rdma.memory=host` 运行本阶段。
  rdma.failed:
    message: perftest 未运行完：{said}
    causes: 两端的版本或参数不一致、防火墙拦截，或端口中途断开。
    action: 在两台主机上安装相同的 perftest，查看两端的输出后重测。
  rdma.loopback:
    message: 两端是同一个端口，数据没有经过线缆
    action: 在两台不同的主机上分别运行服务端和客户端。
  rdma.small_messages:
    message: 最大消息只有 {size} 字节，跑不满端口，未作判定
    action: 加上 `--size=1048576` 重新运行。
