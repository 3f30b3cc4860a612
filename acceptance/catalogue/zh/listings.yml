metrics:
  rdma_devices:
    title: RDMA 设备数

findings:
  listing.gave_up:
    message: "{tool} 中途退出：{said}"
    causes: 主机没有该 RDMA 设备，或其驱动未加载。
    action: 在 `lspci` 和内核日志中查找网卡，加载驱动后重新运行。
  listing.no_devices:
    message: 未列出任何 RDMA 设备
    causes: 没有网卡、缺少驱动或 provider 库，或容器内没有 /dev/infiniband。
    action: 运行 `ibstat`。若其中列出了网卡，请安装 ibverbs-providers 或 libibverbs。
  listing.no_state:
    message: 程序能找到 {devices}，但该输出不显示端口是否连通
    action: 请一并判定 `ibstat` 或 `ibstatus` 的输出。
  listing.no_guid:
    message: GUID 为零
    causes: SR-IOV 虚拟功能未分配 GUID，或网卡固件丢失了 GUID。
    action: 为虚拟功能分配 GUID。若是物理网卡，将 `mstflint query` 的输出发给厂商。
  listing.too_few:
    message: 只列出 {found} 个 RDMA 设备，而机型配置要求 {expected} 个网络平面
    causes: 网卡缺失或损坏，或机型配置对应的是另一种网络。
    action: 在 `lspci` 和内核日志中查找该网卡，并重新插拔。

  wrk.no_server:
    message: wrk 未能连接服务：{said}
    action: 启动服务或更正 URL，然后重新运行 wrk。
  wrk.no_success:
    message: 没有请求成功：{refused} 个被拒绝，{lost} 个中断或超时
    causes: 路径、方法或密钥有误，服务尚未就绪，或运行时间过短。
    action: 先用 curl 让同样的请求成功，再重新运行 wrk。
  wrk.timeouts:
    message: "{count} 个请求超时，且未计入时延"
    causes: 服务挂起或过载，或应答耗时超过 wrk 默认的 2 秒。
    action: 查看服务日志。若这样的耗时属于正常，请用更长的 `--timeout` 运行 wrk。
