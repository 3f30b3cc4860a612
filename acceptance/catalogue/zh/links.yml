metrics:
  rails:
    title: 计算网端口数
  rails_beside_gpus:
    title: 与加速卡同属一个 PCIe 交换芯片的端口数
  port_rate:
    title: 链路速率
  port_width:
    title: 链路宽度
  port_mtu:
    title: RDMA MTU
    action: 调大网口的 MTU（RoCE），或子网管理器中分区的 MTU（InfiniBand）。
  interface_mtu:
    title: 网口 MTU
    causes: 网口仍为默认的 1500，RDMA 报文因此被限制在 1024 字节。
    action: 在主机网络配置和交换机端口上设置 MTU。
  manager_lid:
    title: 子网管理器地址
  gid_index:
    title: RoCE v2 地址的 GID 索引
  cable_ber:
    title: 纠错后误码率
  cable_rx_power:
    title: 最差通道的接收光功率
    causes: 接头脏污、光纤弯折，或交换机侧激光器衰减。
    action: 清洁并重新插拔两端。若无改善，先换光纤，再换对端光模块。
  cable_tx_power:
    title: 最差通道的发送光功率
    causes: 激光器即将失效。
    action: 更换主机侧光模块。
  cable_temperature:
    title: 光模块温度
    causes: 网卡处风量不足，或光模块即将失效。
    action: 检查网卡附近的风扇和导风罩，再更换光模块。

findings:
  links.too_few:
    message: 应有 {expected} 个 {layer} 端口，只找到 {found} 个（其他 RDMA 设备：{others}）
    causes: 网卡缺失、损坏或链路层模式不对，或机型配置针对的是另一种网络。
    action: 在 `lspci` 和内核日志中查找该网卡并重新插拔。若主机配置与订单一致，请继承当前机型配置并更正 `rdma`。
  links.gap:
    message: 该加速卡旁没有计算网端口，而其他加速卡都有
    causes: 网卡缺失、损坏、插错槽位，或链路层模式不对。
    action: 重新插拔该加速卡所在 PCIe 交换芯片下的网卡，仍不识别则更换。
  links.absent:
    message: 机型配置中有该端口，但本机没有
    causes: 网卡缺失或损坏。缺卡时，后面的网卡会顶用它的名称。
    action: 与正常主机比对 `lspci` 找到槽位，重新插拔该网卡。
  links.wrong_layer:
    message: 端口工作在 {actual} 模式，机型配置要求 {expected}
    action: 设置网卡的链路类型（`mlxconfig`，LINK_TYPE_P1），然后重启主机。
  links.down:
    message: 端口断开（{physical}）
    causes: 未接线、线缆或光模块松动或损坏，或任一端的端口被关闭。
    action: 重新插拔线缆两端并检查交换机端口，再换一根完好的线缆。
  links.maybe_spare:
    message: 端口断开（{physical}），若非备用端口即为故障
    action: 判定该文件时用 `--profile` 指定机型配置，由其 `rdma` 部分说明哪些端口需要检查。
  links.degraded:
    message: "{metric}为 {value:g} {unit}，机型配置要求 {expected:g}"
    causes: 某条通道损坏、线缆或光模块规格偏低，或交换机端口被拆分或限速。
    action: 重新插拔线缆，再换一根完好的线缆。若故障依旧，换一个交换机端口。
  links.odd_rate:
    message: 链路速率为 {rate:g} Gb/s，而同类端口为 {usual:g}
    causes: 链路降速，除非该端口属于另一张网络。
    action: 将订购的速率写入机型配置的 `rdma.rate_gbps`。
  links.small_mtu:
    message: RDMA MTU 为 {mtu}，而其他轨道为 {usual}
    action: 将所有轨道的 MTU 设为一致。
  links.not_shown:
    message: 机型配置规定了端口的{what}，但输出中没有该项
    action: 直接在主机上运行 `links` 阶段。若判定保存的文件，请使用 `ibv_devinfo -v` 的输出。
  links.panic:
    message: ibstat 异常退出：{said}
    causes: 网卡无响应，或驱动未完整加载。
    action: 在内核日志中查找该网卡，重启主机后重跑本阶段。
  links.nothing_up:
    message: 所有轨道均无链路，此项未检查
    action: 先解决 links.ports 指出的问题，再重跑本阶段。
  links.no_verbs:
    message: 程序无法打开 RDMA 设备：{said}
    causes: 缺少网卡的 provider 库，或容器内没有 /dev/infiniband。
    action: 安装 ibverbs-providers（Debian）或 libibverbs（Red Hat），然后重跑本阶段。
  links.unasked:
    message: "{tool} 无法查询该端口：{said}"
    action: 在主机上手动运行，按报错修复后重跑本阶段。
  links.no_module:
    message: 该内核模块未加载
    action: 用 `modprobe` 加载，或加上 `--set links.load_modules=true` 重测。若网卡使用其他驱动，请在 `links.driver` 中指定。
  links.loaded:
    message: accept 已按要求加载以下内核模块：{modules}
    action: 将其写入 /etc/modules-load.d，否则重启后失效。
  links.unloadable:
    message: 模块无法加载：{said}
    causes: 该模块依赖 NVIDIA 官方 RDMA 驱动（DOCA 或 MLNX_OFED）的 peer-memory 接口。
    action: 先安装上述驱动，再重装 GPU 驱动；或改用开源 GPU 驱动，通过 DMA-BUF 实现。
  links.no_manager:
    message: 链路已连通但仍处于 Initializing，说明没有子网管理器配置该端口
    causes: 网络中没有运行子网管理器，或线缆所接的交换机与其不通。
    action: 在交换机上启用子网管理器。新建网络若还没有，可加上 `--set links.opensm_host=HOST` 重测。
  links.no_master:
    message: 没有子网管理器响应 sminfo
    causes: 子网管理器未运行或已停止。即使没有它，端口在链路中断前仍会保持 Active。
    action: 启动现场的子网管理器。新建网络若还没有，可加上 `--set links.opensm_host=HOST` 重测。
  links.not_master:
    message: 子网管理器 {guid} 的状态为 {state}，应为 MASTER
    causes: 正在主备切换，或主管理器刚刚停止。
    action: 一分钟后重跑本阶段。若状态不变，查看该管理器的日志。
  links.manager_hidden:
    message: 虚拟机无权查询子网管理器，未作检查
    action: 在宿主机上运行 `sminfo`。
  links.denied:
    message: sminfo 需要 root 权限，未检查子网管理器
    action: 以 root 登录，或设置 `ansible_become`。
  links.opensm_started:
    message: sminfo 未发现子网管理器，accept 已按要求启动 opensm：进程 {pid}，日志 {log}
    action: 该进程会一直运行到主机重启。请部署长期运行的子网管理器，然后在本机用 `kill {pid}` 停掉它。
  links.opensm_failed:
    message: sminfo 未发现子网管理器，opensm 也无法启动：{said}
    action: 解决该问题，或在 `links.opensm_host` 中指定其他主机。
  links.no_address:
    message: 除链路本地地址外，该端口没有 RoCE v2 GID
    causes: 网口未配置 IP 地址，或 RoCE v2 已关闭。
    action: 为网口配置地址，然后重跑本阶段。
  links.gid:
    message: RoCE v2 地址 {address} 的 GID 索引为 {index}，机型配置要求 {expected}
    causes: 该地址被重复添加或在其他地址之后添加，或 IPv6 设置不一致。
    action: 只保留一个地址并重启网口；若没有作业依赖固定索引，可去掉 `rdma.roce.gid_index`。
  links.pfc:
    message: 开启 PFC 的优先级为 {actual}，机型配置要求 {expected}
    action: 用 `mlnx_qos` 或 `dcb pfc set` 设为与交换机一致，并确保重启后仍生效。
  links.ecn:
    message: 优先级 {priorities} 未开启 ECN
    action: 在 /sys/class/net/INTERFACE/ecn 下的 roce_np 和 roce_rp 中开启，并设为每次开机执行。
  links.ecn_hidden:
    message: 驱动不显示 ECN 是否开启
    causes: 只有 NVIDIA 官方驱动（DOCA 或 MLNX_OFED）提供 /sys/class/net/INTERFACE/ecn。
    action: 安装上述驱动；或用网卡自带工具检查 ECN，并将 `rdma.roce.ecn` 设为 `[]`。
  links.roce_unjudged:
    message: 机型配置未作规定，以下各项未判定：{names}
    action: 继承当前机型配置，在 `rdma.roce` 下写入网络的设计参数。
  links.bit_errors:
    message: 纠错后误码率为 {ber}，超过 {limit}
    causes: 当前或上次清零计数以来，存在接头脏污、弯折过度或光模块衰减。
    action: 清洁并重新插拔两端，用 `mlxlink --pc` 清零计数后重测。仍不行则更换线缆。
  links.no_mlxlink:
    message: 未安装 mlxlink 或 mstlink，未检查线缆的误码
    action: 安装 mstflint 或 NVIDIA MFT。若是其他厂商的网卡，在机型配置的 `may_lack` 中加入 `cables`。
  links.cable_unread:
    message: mlxlink 未给出线缆状态：{said}
    causes: 该工具需要 root 权限和 NVIDIA 网卡（不能是 VF），且固件不能比工具新。
    action: 手动运行 `mlxlink -d DEVICE -m -c`，按报错修复。若该主机无法提供，在机型配置的 `may_lack` 中加入 `cables`。
  links.no_gpudirect:
    message: 该模块未加载，DMA-BUF 也不可用，GPU 流量需经主机内存中转
    causes: DMA-BUF 需要开源 GPU 驱动和 Linux 5.12 及以上版本。
    action: 用 `modprobe` 加载，或加上 `--set links.load_modules=true` 重测。
  links.far:
    message: 该端口与任何加速卡都不在同一 PCIe 交换芯片下，GPUDirect 流量需经过 CPU
    causes: 网卡插错槽位，或主板没有 PCIe 交换芯片。
    action: 对照厂商的槽位布局核对。
  links.other_socket:
    message: 该加速卡所在的 NUMA 节点 {node} 上没有计算网端口，其流量需跨 CPU
    action: 按厂商的布局，将网卡分配到各路 CPU。
  links.place_unknown:
    message: 内核未提供真实的 PCIe 拓扑，未检查网卡位置
    causes: 这是虚拟机，或 Linux 版本低于 4.13。
    action: 对照厂商的布局核对 `nvidia-smi topo -m` 或同类命令的输出。
  links.place_incomplete:
    message: 有网卡或加速卡缺失，未检查网卡位置
    action: 解决该问题后重跑本阶段。
