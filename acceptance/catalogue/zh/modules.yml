modules:
  link:
    causes: BIOS 或 Retimer 设置、板间线缆或连接器、Retimer、PCIe 交换芯片或模组本身的问题。
    action: 整机断电重启后重测。若故障仍在，请厂商检修该模组的 PCIe 通路（线缆、Retimer、交换板）或更换基板。请勿在现场拆卸模组。
  design:
    causes: BIOS 设置不当，或板卡的通道数不足、代际较低。
    action: 与正常主机比对 BIOS。若设置相同，请厂商整改或确认设计如此。
  lost:
    causes: 供电故障、过热、基板连接器问题，或模组损坏。
    action: 保存内核日志和 BMC 事件日志，整机断电重启后重测。若模组仍缺失或再次掉卡，请厂商更换该模组或基板。请勿在现场拆卸模组。
