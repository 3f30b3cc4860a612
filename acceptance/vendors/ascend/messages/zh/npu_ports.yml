metrics:
  npu_ports_up:
    title: 处于连通状态的 NPU 端口数
  npu_port_speed:
    title: NPU 端口速率
    causes: 线缆、光模块或交换机端口的速率偏低。
    action: 与正常端口比对线缆和交换机端口设置。
  npu_port_light:
    title: 最低接收光功率
  npu_port_errors:
    title: NPU 端口累计错误
  npu_port_new_errors:
    title: NPU 端口新增错误
  npu_ping_loss:
    title: NPU 端口间 ping 丢包率
  npu_roce_mib:
    title: hccn_tool 给出的 RoCE 带宽
  npu_roce_bandwidth:
    title: NPU 间 RoCE 带宽
    causes: 线缆松动、脏污或损坏，光模块不良，或交换机端口不良。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。

findings:
  npu_port.too_few:
    message: 有 NPU 缺失，{expected} 个端口中只能查询 {found} 个
    action: 先解决 `devices.count` 指出的问题，再重跑本阶段。
  npu_port.down:
    message: RoCE 链路断开
    causes: 未接线或线缆不良、交换机端口被关闭，或两端 FEC 设置不一致。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。
  npu_port.went_down:
    message: RoCE 链路预检时为连通，测试后变为断开
    causes: 线缆松动、脏污或损坏，光模块不良，或交换机端口不良。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。
  npu_port.probe:
    message: 网络检测结果为“{state}”
    causes: 检测地址有误或无响应，或到该地址的通路有故障。
    action: 检查 `hccn_tool -i PORT -netdetect -g`。端口是否可用，以 `rdma` 阶段的结果为准。
  npu_port.no_address:
    message: 端口未配置 IP 地址
    action: 用 `hccn_tool -i PORT -ip -s address IP netmask MASK` 配置地址，然后重跑本阶段。
  npu_port.same_address:
    message: 本机另一个端口也使用了地址 {address}
    action: 为每个端口配置不同的地址，然后重跑本阶段。
  npu_port.tls:
    message: TLS 已{state}，与其他端口不一致，HCCL 无法建链
    action: 用 `hccn_tool -i PORT -tls -s enable 0` 或 `1`，将所有主机的所有端口设为一致。
  npu_port.tls_differs:
    message: "{on} 开启了 TLS，而 {off} 未开启，HCCL 无法建链"
    action: 用 `hccn_tool -i PORT -tls -s enable 0` 或 `1`，将所有主机的所有端口设为一致。
  npu_port.no_module:
    message: 光模块或线缆不在位
    action: 插上光模块或线缆，或重新插拔。
  npu_port.optics:
    message: "{name} 为 {value:g} {unit}，超出光模块自身的阈值范围 {low:g} 至 {high:g}"
    causes: 若是接收光功率，则为光纤脏污、弯折或对端光模块的问题；否则是本端光模块的问题。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。
  npu_port.no_signal:
    message: 光模块信号丢失或失锁：{flags}
    causes: 线缆松动、脏污或损坏，光模块不良，或交换机端口不良。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。
  npu_port.errors:
    message: "{when}有错误计数：{counters}"
    causes: 错包来自线缆或光模块；重传还可能是拥塞或对端的问题。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。
  npu_port.unreachable:
    message: ping 不通对端 NPU
    causes: 多为缺少网关或路由、VLAN 问题，或 MTU 小于 4096；也可能是线缆接错了交换机。
    action: 比对两端的 `hccn_tool -i PORT -gateway -g` 和 `-mtu -g`，并核对线缆走向。
  npu_port.loss:
    message: "{sent} 个 ping 包中丢失 {lost} 个"
    causes: 线缆松动、脏污或损坏，光模块不良，或交换机端口不良。
    action: 清洁并重新插拔线缆，再依次更换光模块、线缆和交换机端口。
  npu_port.small_messages:
    message: 最大消息只有 {size} 字节，跑不满端口，未作判定
    action: 加上 `-s 1048576` 重新运行。
  npu_port.not_reset:
    message: 其上可能仍有带宽测试在运行：{said}
    action: 在主机上运行 `hccn_tool -i {port} -roce_test reset`。
