metrics:
  npu_fp16_rate:
    title: 单芯片 FP16 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_bf16_rate:
    title: 单芯片 BF16 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_fp32_rate:
    title: 单芯片 FP32 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_hf32_rate:
    title: 单芯片 HF32 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_int8_rate:
    title: 单芯片 INT8 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_card_fp16_rate:
    title: 单卡 FP16 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_card_bf16_rate:
    title: 单卡 BF16 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_card_fp32_rate:
    title: 单卡 FP32 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_card_hf32_rate:
    title: 单卡 HF32 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_card_int8_rate:
    title: 单卡 INT8 算力
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_host_rate:
    title: 整机 NPU 总算力
  npu_h2d_bandwidth:
    title: 主机到 NPU 带宽
    causes: 到主机的链路降宽或降速、内存通道未插满，或 npu-exporter 占用链路。
    action: 运行 `pcie` 和 `memory` 阶段。若均通过，且主机空闲时数值复现，提交厂商处理。
  npu_d2h_bandwidth:
    title: NPU 到主机带宽
    causes: 到主机的链路降宽或降速、内存通道未插满，或 npu-exporter 占用链路。
    action: 运行 `pcie` 和 `memory` 阶段。若均通过，且主机空闲时数值复现，提交厂商处理。
  npu_d2d_bandwidth:
    title: NPU 片上内存带宽（读加写）
    causes: 约 90 °C 起的降频、功耗封顶、NPU 上有其他任务，或芯片体质偏弱。
    action: 待主机冷却、空闲后重跑本阶段。若数值复现，提交厂商处理。
  npu_small_copy_bandwidth:
    title: 小块拷贝带宽
  npu_hccs_bandwidth:
    title: HCCS 带宽
    causes: 链路通道减少或正在重传，或 npu-exporter 占用链路。
    action: 在链路两端查看 `npu-smi info -t hccs -i CARD -c CHIP`。若数值复现，重新插拔或更换该 NPU。
  npu_hccs_two_way_bandwidth:
    title: HCCS 双向带宽
    causes: 链路通道减少或正在重传，或 npu-exporter 占用链路。
    action: 在链路两端查看 `npu-smi info -t hccs -i CARD -c CHIP`。若数值复现，重新插拔或更换该 NPU。
  npu_sio_bandwidth:
    title: 卡内带宽
    causes: 链路通道减少或正在重传，或 npu-exporter 占用链路。
    action: 在链路两端查看 `npu-smi info -t hccs -i CARD -c CHIP`。若数值复现，重新插拔或更换该 NPU。
  npu_sio_two_way_bandwidth:
    title: 卡内双向带宽
    causes: 链路通道减少或正在重传，或 npu-exporter 占用链路。
    action: 在链路两端查看 `npu-smi info -t hccs -i CARD -c CHIP`。若数值复现，重新插拔或更换该 NPU。
  npu_p2p_bandwidth:
    title: NPU 间带宽
  npu_p2p_two_way_bandwidth:
    title: NPU 间双向带宽
  npu_diagnosis_passed:
    title: 通过的诊断项
  npu_temperature:
    title: NPU 温度
  npu_power:
    title: NPU 功耗
  npu_utilisation:
    title: AI Core 利用率
  npu_memory_used:
    title: NPU 显存占用
  hccl_algbw:
    title: 算法带宽
  hccl_all_reduce_busbw:
    title: AllReduce 总线带宽
    causes: 某个 NPU 或某条 HCCS 链路偏慢，拖慢了整体。
    action: 运行 `p2p` 阶段定位。若该阶段通过，与正常主机比对 HCCL_* 环境变量。
  hccl_all_gather_busbw:
    title: AllGather 总线带宽
    causes: 某个 NPU 或某条 HCCS 链路偏慢，拖慢了整体。
    action: 运行 `p2p` 阶段定位。若该阶段通过，与正常主机比对 HCCL_* 环境变量。
  hccl_reduce_scatter_busbw:
    title: ReduceScatter 总线带宽
    causes: 某个 NPU 或某条 HCCS 链路偏慢，拖慢了整体。
    action: 运行 `p2p` 阶段定位。若该阶段通过，与正常主机比对 HCCL_* 环境变量。
  hccl_alltoall_busbw:
    title: AllToAll 总线带宽
    causes: 某个 NPU 或某条 HCCS 链路偏慢，拖慢了整体。
    action: 运行 `p2p` 阶段定位。若该阶段通过，与正常主机比对 HCCL_* 环境变量。
  hccl_reduce_busbw:
    title: Reduce 总线带宽
    causes: 某个 NPU 或某条 HCCS 链路偏慢，拖慢了整体。
    action: 运行 `p2p` 阶段定位。若该阶段通过，与正常主机比对 HCCL_* 环境变量。
  hccl_broadcast_busbw:
    title: Broadcast 总线带宽
    causes: 某个 NPU 或某条 HCCS 链路偏慢，拖慢了整体。
    action: 运行 `p2p` 阶段定位。若该阶段通过，与正常主机比对 HCCL_* 环境变量。
  hccl_cluster_all_reduce_busbw:
    title: 多机 AllReduce 总线带宽
    causes: 某个端口、NPU 或 HCCS 链路偏慢，拖慢了整体；或网络拥塞。
    action: 查看本机 `links`、`rdma` 和 `collective` 阶段的结果，其中会指出具体端口或 NPU。
  hccl_cluster_all_gather_busbw:
    title: 多机 AllGather 总线带宽
    causes: 某个端口、NPU 或 HCCS 链路偏慢，拖慢了整体；或网络拥塞。
    action: 查看本机 `links`、`rdma` 和 `collective` 阶段的结果，其中会指出具体端口或 NPU。
  hccl_cluster_reduce_scatter_busbw:
    title: 多机 ReduceScatter 总线带宽
    causes: 某个端口、NPU 或 HCCS 链路偏慢，拖慢了整体；或网络拥塞。
    action: 查看本机 `links`、`rdma` 和 `collective` 阶段的结果，其中会指出具体端口或 NPU。
  hccl_cluster_reduce_busbw:
    title: 多机 Reduce 总线带宽
    causes: 某个端口、NPU 或 HCCS 链路偏慢，拖慢了整体；或网络拥塞。
    action: 查看本机 `links`、`rdma` 和 `collective` 阶段的结果，其中会指出具体端口或 NPU。
  hccl_cluster_broadcast_busbw:
    title: 多机 Broadcast 总线带宽
    causes: 某个端口、NPU 或 HCCS 链路偏慢，拖慢了整体；或网络拥塞。
    action: 查看本机 `links`、`rdma` 和 `collective` 阶段的结果，其中会指出具体端口或 NPU。
  hccl_cluster_alltoall_busbw:
    title: 多机 AllToAll 总线带宽
    causes: 某个端口、NPU 或 HCCS 链路偏慢，拖慢了整体；或网络拥塞。
    action: 查看本机 `links`、`rdma` 和 `collective` 阶段的结果，其中会指出具体端口或 NPU。

findings:
  dmi.not_run:
    message: ascend-dmi 未给出可用结果：{said}
    causes: CANN 或其算子包未安装或与驱动不配套、NPU 被占用，或工具在容器内或以非 root 身份运行。
    action: 按提示修复后重跑本阶段。若 CANN 不在默认路径，请设置 `run.cann_home`。
  dmi.setup:
    message: ascend-dmi 的 {item} 项因主机环境问题失败，不能据此判定缺陷：{said}
    causes: CANN 或其算子包未安装或与驱动不配套、NPU 被占用，或工具在容器内或以非 root 身份运行。
    action: 按提示修复后重跑本阶段。若 CANN 不在默认路径，请设置 `run.cann_home`。
  dmi.incompatible:
    message: ascend-dmi 兼容性检查提示：{said}
    action: 安装同一配套版本的驱动、固件、CANN 和 ToolBox，然后重跑本阶段。
  dmi.compatibility_unknown:
    message: ascend-dmi 无法判断自身与其他软件包是否配套
    action: 对照厂商的版本配套表核对其版本。
  dmi.uncovered:
    message: 测试覆盖了 {count} 个 NPU，应为 {expected} 个
    action: 先解决 `devices` 阶段发现的问题，再重跑本阶段。
  dmi.summed:
    message: 该数值是整机合计，未作判定
    action: 用 `-d` 指定设备，对每个 NPU 各运行一次 `ascend-dmi -f`。
  dmi.small:
    message: 小于 32 MiB 的拷贝跑不满链路，未作判定
    action: 加上 `-s 536870912` 运行。
  dmi.pair_unmeasured:
    message: ascend-dmi 的矩阵中没有对应数值
    action: 查看 `npu-smi info -t topo` 和原始输出，然后重跑本阶段。
  dmi.failed:
    message: ascend-dmi 的 {item} 项结果为 {verdict}：{said}
    causes: 芯片、显存或链路存在缺陷。该工具的 EMERGENCY_WARN 即表示“需更换”。
    action: 不要在该 NPU 上运行业务。将输出和 /var/log/ascend_check 提交厂商。
  dmi.wrong_data:
    message: ascend-dmi 的 {item} 项结果为 {verdict}：{said}
    causes: 芯片计算结果错误，或显存无法正确保存数据。
    action: 即使重跑通过，也不要在该 NPU 上运行业务。将输出和 /var/log/ascend_check 提交厂商。
  dmi.warning:
    message: ascend-dmi 的 {item} 项结果为 {verdict}：{said}
    action: 记入验收记录，并观察是否加重。
  dmi.remark:
    message: 通过，但有附注：{said}
    action: 如需完整测试，请在空闲的物理机上以 root 身份运行。
  dmi.skipped:
    message: ascend-dmi 未测试此项：{said}
    causes: 当前版本的 ToolBox 在该型号上不支持此项。
    action: 升级 ToolBox。若不测此项，将其写入 `diag.may_skip`；压测中的 aicore 项则设置 `burn.aicore_rounds=0`。
  dmi.no_arithmetic:
    message: "`burn.aicore_rounds` 为 0，压测未校验任何计算结果"
    action: 验收前至少运行一轮。
  dmi.burn_short:
    message: 功耗测试只持续了 {seconds:.0f} 秒，计划为 {planned} 秒
    action: 解决其他问题项或原始输出指出的问题，然后重跑本阶段。
  dmi.not_loaded:
    message: 在 {seconds:.0f} 秒的压测中只工作了约 {worked:.0f} 秒
    causes: ascend-dmi 未在该设备上启动，或因 CANN 软件包不配套而一直等待。
    action: 手动运行 `ascend-dmi -p --dur 60`，按报错修复后重跑本阶段。
  dmi.stalled:
    message: 开始工作后出现停顿：其他设备在工作的 {of} 次采样中，它有 {count} 次空闲
    causes: AI Core 故障或超时。
    action: 将内核日志和 ~/ascend/log 提交厂商。复测前先重启。
  dmi.npu_lost:
    message: 压测进行到 {seconds:.0f} 秒时掉卡，从 npu-smi 中消失
    causes: 因供电不足、过热、连接器不良或自身缺陷而掉卡。
    action: 将内核日志和 ~/ascend/log 提交厂商。复测前先重启。
  dmi.unhealthy:
    message: 压测的 {of} 次采样中，有 {count} 次健康状态为 {health}
    action: 查看 `npu-smi info -t health -i CARD -c CHIP` 和 BMC 日志，一并提交厂商。
  hccl.wrong_data:
    message: "{sizes} 字节的消息出现数据错误，涉及 rank：{ranks}"
    causes: NPU 或链路故障。集合通信会扩散错误，因此这些 rank 未必是源头。
    action: 运行 `diag` 和 `burn` 阶段定位 NPU，并将输出提交厂商。即使重跑正常，也不能排除该主机的问题。
  hccl.failed:
    message: hccl_test 未运行完：{said}
    causes: NPU 被占用或故障、内存不足，或 CANN 版本不一致。
    action: 查看 ~/ascend/log 中的第一条错误，修复后重跑本阶段。
  hccl.unreachable:
    message: hccl_test 未运行完：{said}
    causes: NPU 之间不通：端口断开、未配置地址，或 TLS 设置不一致。
    action: 先解决 `links` 阶段发现的问题，再重跑本阶段。
  hccl.leftovers:
    message: hccl_test 未运行完：{said}
    causes: 某台主机上仍有此前运行残留的 rank 进程。
    action: 用 `npu-smi info` 找到并结束这些进程，然后重跑本阶段。
  hccl.not_started:
    message: hccl_test 未能启动：{said}
    causes: 所用 MPI 与编译时不同、缺少库，或主机名无法解析。
    action: 将编译所用 MPI 的目录放在 `accept_tool_path` 最前面，或按报错修复。
  hccl.separate_jobs:
    message: 输出中有 {count} 个独立作业，而不是一个
    causes: 编译测试程序所用的 MPI 与当前 mpirun 不同，或文件中包含多次运行的输出。
    action: 将编译所用 MPI 的目录放在 `accept_tool_path` 最前面，且每次只判定一次运行的输出。
  hccl.unchecked:
    message: 未校验结果
    action: 加上 `-c 1 -d fp32` 重新运行。
  hccl.no_floor:
    message: hccl_test 不输出集合通信类型和 rank 数，性能未作判定
    action: 与正常主机上相同测试的数值比对。
  hccl.unsupported:
    message: 未运行，因为 HCCL 在这种芯片上不支持：{tests}
    action: 在 `collective.tests` 中至少指定一种其他集合通信。
  hccl.no_alltoall:
    message: 未运行 alltoall：对这种芯片，hccl_test 最多只支持 {most} 个
    action: 将其从 `collective.tests` 中去掉。
