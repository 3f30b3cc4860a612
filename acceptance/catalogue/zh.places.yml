subjects:
  module {}: 模组 {}
  slot {}: 槽位 {}
  NPU card {} chip {}, {}: NPU 卡 {} 芯片 {}，{}
  switch {}: 交换芯片 {}
