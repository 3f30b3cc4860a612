metrics:
  device_count: {title: 加速卡数量}
  device_temperature: {title: 加速卡温度}
  device_ecc_corrected: {title: 累计已纠正 ECC 错误}
  device_ecc_uncorrectable: {title: 累计不可纠正 ECC 错误}
  device_new_ecc_corrected: {title: 测试期间已纠正 ECC 错误}
  device_new_ecc_uncorrectable: {title: 测试期间不可纠正 ECC 错误}

findings:
  device.no_answer:
    message: 无法列出加速卡，不能确认其空闲：{said}
    action: 先让厂商工具在主机上正常运行，再重新测试。
  device.busy:
    message: 正被 {processes} 占用
    action: 排空该主机或等待任务结束，再重新测试。
  device.held:
    message: 显存已占用 {mib} MiB，但看不到占用进程
    action: 在主机上查找该进程或重启主机，再重新测试。
  device.missing:
    message: 掉卡：应有 {expected} 张，只有 {found} 张在位
    action: 与正常主机比对 PCI 地址，断电后重新插拔该卡，或予以更换。
  device.unattached:
    message: 在 PCI 总线上，但驱动只识别到 {expected} 张中的 {found} 张，不含此卡
    action: 查看 `lspci -k` 和内核日志。断电重启后仍无法启动则更换。
  device.surplus:
    message: 主机有 {found} 张加速卡，而不是 {expected} 张
    action: 对照订单核对主机，若机型配置有误则予以修正。
  device.unreported:
    message: 厂商工具未给出 {what} 的值
    action: 查看该步骤的原始输出，并在主机上以 root 身份运行其命令。
  device.ecc_errors:
    message: 驱动加载以来出现 {count} 次不可纠正 ECC 错误
    action: 将报告发送给厂商。
  device.new_ecc_errors:
    message: 测试期间出现 {count} 次不可纠正 ECC 错误
    action: 将报告发送给厂商。
  device.ecc_history:
    message: 历史上出现过 {count} 次不可纠正 ECC 错误
    action: 运行完整压测。若按新品采购，请向厂商索取其使用记录。
  device.many_corrected:
    message: 累计已纠正 ECC 错误 {count} 次
    action: 运行压测，若计数增长则更换。
  device.new_corrected:
    message: 测试期间出现 {count} 次已纠正 ECC 错误
    action: 重新压测，若计数持续增长，将两份报告发送给厂商。
