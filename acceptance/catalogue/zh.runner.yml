# The host runner cannot send a phrase, so its words are known by their pattern.
parameters:
  said:
    "temperature reached {}, above the limit of {}": "温度达到 {}，超过上限 {}"
