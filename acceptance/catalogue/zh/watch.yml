metrics:
  port_flaps: {title: 链路闪断次数}
  port_damaged: {title: 符号错误与接收错误}
  nvlink_retrains: {title: NVLink 重新训练次数}
  aer_total: {title: 开机以来的 PCIe 可纠正错误}
  dimm_corrected: {title: 开机以来的内存可纠正错误}
  gpu_slowed: {title: 发现硬件降频的次数}
findings:
  rate.link:
    message: "{metric}：最近 24 小时 {count} 次（上限 {limit}）"
    causes: 线缆或光模块松动、脏污或不良，或交换机反复重启。
    action: 清洁并重新插拔线缆两端。若复现，更换线缆。
  rate.device:
    message: "{metric}：最近 24 小时 {count} 次（上限 {limit}）"
    causes: 该部件或其连接正在劣化。
    action: 请厂商检查该部件。若计数持续增长，予以更换。
  rate.slowed:
    message: 最近 24 小时有 {count} 次巡检发现硬件降频（上限 {limit}）
    causes: 风扇或电源故障、散热器松动，或机房温度过高。
    action: 检查进风温度、风扇和电源，然后运行 `burn`。
  watch.slowed:
    message: 正在降频：{reason}
    causes: 温度过高，或供电不足。
    action: 若反复出现，检查进风温度、风扇和电源。
  watch.rails_unseen:
    message: 主机上只能看到 {expected} 条轨道中的 {found} 条
    causes: 其余网卡已被 Pod 或虚拟机占用，或网卡故障。
    action: 主机空闲时运行 `links`。
  standing.watched:
    message: 在运行 {run} 的在线巡检中发现
    action: 主机空闲时用 `accept run --failed` 重测。
