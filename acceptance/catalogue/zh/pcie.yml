metrics:
  link_width:
    title: PCIe 链路宽度
  link_speed:
    title: PCIe 链路速率
  pcie_cards:
    title: 总线上的加速卡数量
  aer_corrected:
    title: 测试期间已纠正的 PCIe 错误
  aer_uncorrected:
    title: 测试期间未纠正的 PCIe 错误

findings:
  pcie.narrow:
    message: 链路降宽至 x{width}，两端均支持 x{expected}
    causes: BIOS 设置（槽位拆分或链路速率）、卡未插到位、Riser 卡或线缆不良、lane 被分给了其他槽位、PCIe 交换芯片或卡本身的问题。
    action: 重新插拔该卡，再与正常的卡对调槽位后重测。故障随卡转移则换卡；故障留在原槽位则排查 BIOS、Riser 卡和交换芯片。
  pcie.slow:
    message: 链路降速至 {speed:g} GT/s，两端均支持 {expected:g} GT/s
    causes: BIOS 设置（槽位拆分或链路速率）、卡未插到位、Riser 卡或线缆不良、lane 被分给了其他槽位、PCIe 交换芯片或卡本身的问题。
    action: 重新插拔该卡，再与正常的卡对调槽位后重测。故障随卡转移则换卡；故障留在原槽位则排查 BIOS、Riser 卡和交换芯片。
  pcie.below_profile:
    message: 链路最高只有 {has}，机型配置要求 {expected}
    causes: 槽位或 Riser 卡的通道数不足或代际较低，或 BIOS 设置（槽位拆分或链路速率）不当。
    action: 对照主板手册核对槽位，并与正常主机比对 BIOS。将卡换到全规格槽位，或请厂商确认设计如此。
  pcie.lesser_slot:
    message: 槽位提供 {has}，而卡支持 {expected}
    causes: 槽位或 Riser 卡的通道数不足或代际较低，或 BIOS 设置（槽位拆分或链路速率）不当。
    action: 对照主板手册核对槽位，并与正常主机比对 BIOS。将卡换到全规格槽位，或请厂商确认设计如此。
  pcie.below_card:
    message: 链路为 {has}，卡支持 {expected}，且输出中没有其上游端口
    causes: BIOS 设置（槽位拆分或链路速率）、卡未插到位、Riser 卡或线缆不良、lane 被分给了其他槽位、PCIe 交换芯片或卡本身的问题。
    action: 重新插拔该卡，再与正常的卡对调槽位后重测。故障随卡转移则换卡；故障留在原槽位则排查 BIOS、Riser 卡和交换芯片。
  pcie.idle:
    message: 链路速率为 {speed:g} GT/s，最高为 {expected:g}；若当时设备空闲，则不能说明问题
    causes: GPU 空载时会降低链路速率以节能。
    action: 在设备有负载时重新读取链路状态。
  pcie.dead:
    message: 设备无响应，配置空间读出全为 1
    causes: 因掉电、过热、接触不良或自身缺陷而掉卡。
    action: 保存内核日志，整机断电后重新插拔该卡。若复现则更换。
  pcie.latched:
    message: 开机以来曾发生不可纠正的 PCIe 错误，状态位已锁存：{errors}
    causes: 链路信号余量不足，或设备曾被复位、热插拔。
    action: 在内核日志中查找 AER 记录。若负载下再次出错，postflight.aer 会判为不通过。
  pcie.denied:
    message: lspci 无权读取 {count} 个设备的 capability，未检查其链路
    causes: 未以 root 身份运行，或所在容器没有 CAP_SYS_ADMIN。
    action: 以 root 身份运行：在主机清单中使用 root 登录，或设置 `ansible_become`。
  pcie.no_link:
    message: 输出中没有该设备的链路状态
    causes: 输出不完整或未加 -vv，或虚拟化平台隐藏了链路。
    action: 在物理机上以 root 身份运行 `lspci -D -nn -vvv`。
  pcie.speed_unknown:
    message: lspci 无法识别该链路的速率
    causes: lspci 版本过旧。32 GT/s 需要 pciutils 3.6.3，64 GT/s 需要 3.8.0。
    action: 升级 pciutils，然后重跑本阶段。
  pcie.missing:
    message: 应有 {expected} 张加速卡，总线上只有 {found} 张
    causes: 卡缺失、未插好、未供电或损坏，或槽位被 BIOS 禁用。
    action: 与正常主机比对，找到缺失的地址。检查该卡的供电和安装，再与正常的卡对调槽位。
  pcie.surplus:
    message: 总线上有 {found} 张加速卡，机型配置要求 {expected} 张
    action: 对照采购订单核对主机及其机型配置。
  pcie.wrong_card:
    message: PCI ID 为 {id}，机型配置要求 {expected}
    causes: 型号与订单不符，或选错了机型配置。
    action: 对照采购订单核对该卡和机型配置。
  pcie.acs:
    message: 交换芯片端口 {ports} 开启了 ACS，P2P 流量会绕行 CPU
    causes: BIOS 中开启了 ACS 或 IOMMU（VT-d、AMD-Vi），会导致 GPUDirect 变慢或卡死。
    action: 在 BIOS 中关闭 ACS。虚拟化宿主机需要 ACS，此时请在机型配置中将 `pcie.acs` 设为 `allow`。
  pcie.iommu:
    message: IOMMU 对 {count} 张加速卡的 DMA 做地址转换，可能导致 P2P 流量变慢或卡死
    action: 加上启动参数 `iommu=pt`，或在 BIOS 中关闭 IOMMU。若确需开启，在机型配置中将 `pcie.acs` 设为 `allow`。
  aer.corrected:
    message: 测试期间出现 {count} 次已纠正的 PCIe 错误（{kinds}），超过 {limit} 次判为不通过（pcie.max_corrected_errors）
    causes: 链路信号余量不足，源于接触不良、Riser 卡、线缆、Retimer 或卡本身。
    action: 重新插拔该卡，再与正常的卡对调槽位后重测。故障随卡转移则换卡；故障留在原槽位则排查 BIOS、Riser 卡和交换芯片。
  aer.uncorrected:
    message: 测试期间出现 {count} 次未纠正的 PCIe 错误（{kinds}）
    causes: 链路信号余量不足，源于接触不良、Riser 卡、线缆、Retimer 或卡本身。
    action: 重新插拔该卡，再与正常的卡对调槽位后重测。故障随卡转移则换卡；故障留在原槽位则排查 BIOS、Riser 卡和交换芯片。
  aer.vanished:
    message: 设备在测试期间从总线上消失
    causes: 若非人为拔出，则为掉电、过热、接触不良或自身缺陷。
    action: 查看内核日志，整机断电后重新插拔该卡。若复现则更换。
  aer.reset:
    message: PCIe 错误计数在测试期间被清零，可能漏记错误
    causes: 主机重启过，或设备掉线后又恢复。
    action: 在内核日志中查明原因，然后重新发起测试。
  aer.unwatched:
    message: 内核不统计 PCIe 错误，测试期间的错误只能从日志中发现
    causes: 这是虚拟机，或内核没有 AER 计数。
    action: 使用支持 AER 的内核，并在 BIOS 中开启。若该主机无法提供，在机型配置的 `may_lack` 中加入 `aer`。
