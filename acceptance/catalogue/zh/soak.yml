metrics:
  burn_rail_bandwidth: {title: 烤机期间的轨道速度}
  burn_port_errors: {title: 烤机开始以来的端口错误}
  burn_peer_bandwidth: {title: 烤机期间的 GPU 间拷贝}
  burn_cpu_workers: {title: 烤机期间加压的 CPU}
  burn_load_steps: {title: 从空闲到满载的阶跃}

findings:
  soak.slow:
    message: "烤机期间轨道 {rail} 只有 {value} Gb/s，通常为 {usual}：从第 {start} 分钟起，共 {turns} 轮（{minutes:g} 分钟）。故障跟随此轨道：{partners} 与其他主机配对时正常"
    causes: 光模块、线缆或网卡在高温下失效，或网卡的 PCIe 链路有问题。
    action: &swap 将此轨道的错误曲线和光模块温度曲线与其他轨道对比。依次更换线缆、交换机端口、网卡，并与其他主机一起重新烤机。
  soak.all_slow:
    message: "从第 {start} 分钟起，烤机期间全部或几乎全部轨道偏慢，约 {value} Gb/s，通常为 {usual}。故障跟随此主机：{partners} 与其他主机配对时正常"
    causes: 网卡散热风量不足、主机内存偏慢，或 PCIe 交换芯片有问题。
    action: 检查风扇和网卡温度，并运行 `memory` 和 `pcie` 阶段。
  soak.switch:
    message: "burn：{switch} 上的主机同时变慢（{hosts}）：{value} Gb/s，通常为 {usual}，从第 {start} 分钟起共 {minutes:g} 分钟"
    causes: 该交换机或其上行链路，或经过它的其他流量。
    action: 查看该交换机在那段时间的日志、温度和错误计数，然后重新烤机。
  soak.undecided:
    message: "burn：{hosts} 同时变慢，无法归因于某一台主机：{value} Gb/s，通常为 {usual}，从第 {start} 分钟起共 {minutes:g} 分钟"
    causes: 它们共用的交换机、网络上的其他流量；如果只有两台主机，也可能是其中任何一台。
    action: 在网络空闲时用至少四台主机重新烤机，并运行 `links` 阶段以识别它们的交换机。
  soak.brief:
    message: "轨道 {rail} 从第 {start} 分钟起有 {minutes:g} 分钟只有 {value} Gb/s，通常为 {usual}。这可能是偶然现象"
    causes: 网络上的其他流量，或时有时无的故障。
    action: 如果再次烤机时仍是这条轨道，请更换其线缆。
  soak.noisy:
    message: "所在分组中偏慢的轮次太多，连续 {turns} 轮偏慢也无法与偶然现象区分"
    causes: 交换机之间带宽收敛，或有其他流量。
    action: 在清单中设置 `accept_switch`，让同一交换机下的主机互相加压。
  skip.idle_rails:
    message: "测试方案 {plan} 要求烤机期间每条轨道都加压，但负载不足：{said}"
    action: 运行 `accept run --failed`，它会借用配对主机。该主机的轨道必须全部可用，且 `run.rack_limit` 须允许两台同类主机同时烤机。如果验收不需要此项负载，请在主机清单的测试方案中把 `rdma` 从 `burn.beside` 里去掉。
  soak.alone:
    message: 该主机单独烤机，轨道只做了监测，没有加压
    action: 与另一台同类主机一起烤机，并让 `run.rack_limit` 允许它们同时烤机。
  soak.no_partners:
    message: "烤机的大部分时间里配对主机缺席或有故障，以下轨道几乎没有负载：{rails}"
    action: 与正常的同类主机一起重新烤机。
  soak.few_rails:
    message: "烤机前 {expected} 条轨道中只有 {found} 条可用，其余没有加压"
    action: 先让 `links` 阶段通过，再重新烤机。
  soak.cut_short:
    message: "烤机共 {planned} 秒，此项负载只持续了 {seconds:.0f} 秒"
    action: 查看原始输出，修复其中报告的错误，再重新烤机。
  soak.down_before:
    message: 该端口在预检时为 Active，烤机开始时已不是
    action: 先让 `links` 阶段通过，再重新烤机。
  soak.went_down:
    message: "烤机第 {seconds:.0f} 秒时端口状态为 {state}"
    causes: &hot_link 光模块或线缆在高温下失效，或交换机端口有问题。
    action: *swap
  soak.rate_fell:
    message: "烤机第 {seconds:.0f} 秒时链路速率为 {rate:g} Gb/s，而不是 {usual:g}"
    causes: *hot_link
    action: *swap
  soak.cables_unread:
    message: "烤机期间 mlxlink 没有给出读数，光模块未被监测：{said}"
    action: 安装 NVIDIA 固件工具或 mstflint，并以 root 身份运行。
  soak.no_new_connection:
    message: "烤机前能建立新的 RDMA 连接，烤机后不能：{said}"
    causes: 网卡固件或驱动卡住，端口可能仍显示 Active。
    action: 把内核日志发给供应商。升级固件并重启，然后重新烤机。
  soak.no_loopback:
    message: "有端口无法与自身建立连接，烤机后的新建连接测试不能说明问题：{said}"
    action: 在烤机后运行 `rdma` 阶段，它会为每条轨道重新建立连接。
  soak.died_in_step:
    message: "在第 {step} 次从空闲到满载的阶跃中失败，其他 GPU 仍在运行：{said}"
    causes: 供电或电压调节器能力不足。
    action: 在内核日志中找到该 GPU 的 Xid，连同 BMC 事件日志一起发给供应商。
  soak.slow_links:
    message: "烤机期间有 {count} 次与其他 GPU 的拷贝降到通常速度的 {percent}%"
    causes: 链路或 retimer 在高温下失效。
    action: 查看 `postflight` 中该 GPU 的链路错误，并请供应商检查其模组或基板。
  soak.uneven_links:
    message: "这些 GPU 之间有 {count} 次拷贝降到通常速度的 {percent}%，无法归因于某一张 GPU"
    action: 将拷贝曲线与另一台主机对比。
