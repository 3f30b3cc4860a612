subjects:
  module {}: 模组 {}
  slot {}: 槽位 {}
  NPU card {} chip {}, {}: NPU 卡 {} 芯片 {}，{}
  the card beside {}: "{} 旁的网卡"
  switch {}: 交换芯片 {}
