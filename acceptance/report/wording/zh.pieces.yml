# What checks put into findings and figures, in Simplified Chinese. A key in `details` is a phrase's id: see
# acceptance/phrases.py. `{}` stands for a parameter; a translation takes those in order, or by number from 0.

subjects:
  "{} with {}": "{} 与 {}"
  with {}: 与 {}
  the card beside {}: "{} 旁的网卡"
  "{}, from {}": "{}，来自 {}"
  "{} and {}": "{} 和 {}"
  "{} or {}": "{} 或 {}"
  "{} (serial {})": "{}（序列号 {}）"
  "{} pairs {}": "{} 对 {}"
  before the load: 加载前
  after the load: 加载后
  chassis: 机箱
  final: 结束时
  before-{}: "{} 之前"
  memlock: 锁定内存上限
  "{} and {} more": "{} 及另外 {} 个"
  "{} to {}": "{} → {}"
  "{} above {}": "{1} 上游的 {0}"
  "{} port {}": "{} 端口 {}"
  port {}: 端口 {}
  port {} of {}: "{1} 的端口 {0}"
  from {}: 来自 {}
  chip {}: 芯片 {}
  card {} chip {}: 卡 {} 芯片 {}
  NPU card {} chip {} ({}): NPU 卡 {} 芯片 {}（{}）
  NPU {} (card {} chip {}, {}): NPU {}（卡 {} 芯片 {}，{}）
  CUDA device {}: CUDA 设备 {}
  GPU module {}: GPU 模组 {}
  NUMA node {}: NUMA 节点 {}
  CPU socket {}: CPU 插槽 {}
  socket {}: 插槽 {}
  NVMe drive {}: NVMe 硬盘 {}
  concurrency {}: 并发 {}
  all {} pairs: 全部 {} 对
  rank {} on {}: "{1} 上的 rank {0}"
  HTTP front end: HTTP 前端
  kernel: 内核
  architecture: 体系结构
  CPU model: CPU 型号
  CPU sockets: CPU 路数
  CPU threads: CPU 线程数
  NVIDIA driver: NVIDIA 驱动
  Ascend driver: 昇腾驱动
  NPU firmware: NPU 固件
  Disk firmware: 硬盘固件
  HCA firmware: HCA 固件
  HCA ports: HCA 端口
  mlx5 driver: mlx5 驱动
  CUDA driver API: CUDA 驱动 API
  CUDA runtime: CUDA 运行时
  CUDA (driver): CUDA（驱动）
  CUDA (toolkit): CUDA（工具包）
  PyTorch's CUDA: PyTorch 的 CUDA
  DIMMs: 内存条
  Disks: 硬盘
  MTUs: MTU
  OS: 操作系统
  open files: 打开文件数上限
  system: 整机
  verdict: 结论
  mainboard: 主板

stages:
  preflight: 预检
  bmc: 带外管理
  devices: 加速卡
  pcie: 总线
  links: 网口
  site: 本站检查
  cpu: 处理器
  memory: 内存
  disk: 硬盘
  runtime: 运行时
  bandwidth: 带宽
  p2p: 卡间互联
  collective: 单机通信
  network: 网络
  cluster: 多机通信
  diag: 诊断
  burn: 压测
  rdma: 高速网络
  training: 训练
  smoke: 冒烟测试
  model: 推理
  postflight: 终检

units:
  bytes: 字节
  cards: 张
  chips: 颗
  CPUs: 个
  disks: 块
  errors: 次
  events: 次
  fans: 个
  GPUs: 张
  h: 小时
  index: ""
  items: 项
  lanes: 通道
  level: 级
  lines: 行
  links: 条
  modules: 个
  packets: 个
  pages: 页
  ports: 个
  processes: 个
  records: 条
  replays: 次
  requests: 个
  requests/s: 请求/s
  rollovers: 次
  rows: 行
  sectors: 个扇区
  segments: 个报文段
  SMs: 个
  steps/s: 步/s
  supplies: 个
  tasks: 个
  tests: 项
  threads: 个
  us: µs
  values: 个

# Words and patterns that mean this only in that parameter of a finding. `*` is any, or a part's model.
parameters:
  kind: {chassis: 机箱, board: 主板, bmc: BMC, cpu: CPU, dimm: 内存条, accelerator: 加速卡, nic: 网卡, cable: 线缆, disk: 硬盘, psu: 电源}
  was: {PASS: 合格, WARN: 警告, FAIL: 不合格, ERROR: 测试出错, SKIP: 跳过}
  part: {core: 核心, memory: 显存, chip: 芯片}
  what: {rate: 速率, width: 宽度}
  state: {"on": 开启, "off": 关闭}
  pending: {enabled: 开启, disabled: 关闭, Enabled: 开启, Disabled: 关闭, "on": 开启, "off": 关闭}
  levels: {any: 全部}
  stressor: {any: 全部测试项}
  test: {a test: 某项测试}
  units: {"{}, {}": "{}、{}", integer: 整数, special: 特殊函数}
  expected: &either {"{} or {}": "{} 或 {}"}
  found: *either
  switch: *either
  tool: *either
  "*":
    none: 无
    unknown: 未知
    "{} GiB at {}": "{} GiB，{}"
    "{}Instinct or Radeon{}": "{}Instinct 或 Radeon{}"
    "{}Inferentia or Trainium{}": "{}Inferentia 或 Trainium{}"

details:
  # Where a limit comes from.
  the profile: 机型配置
  profile {}: 机型配置 {}
  "{} of the profile's memory_mib": 机型配置中 memory_mib 的 {}
  both ends: 链路两端的能力
  LnkCap of both ends: 链路两端的 LnkCap
  the link's own best: 该链路达到过的最佳值
  its peers: 同类设备
  the card beside {}: "{} 旁的网卡"
  the module's alarm limits: 光模块的告警门限
  every request must succeed: 所有请求都必须成功
  every product of the same matrices must be the same: 相同矩阵的乘积必须一致
  the healthy pairs, whose median is {}: 正常主机对，中位数为 {}
  "{} like readings, whose median is {}": "{} 个同类读数，中位数为 {}"
  "{}% of {} Gb/s, as in Mellanox/ngc_multinode_perf": "{1} Gb/s 的 {0}%，同 Mellanox/ngc_multinode_perf"
  scitix/sichek, components/hca/config, for HDR: scitix/sichek，components/hca/config，适用于 HDR

  nothing in the output of {} matches {}: "{} 的输出中没有与 {} 匹配的内容"
  "no temperature was read under load: {}": 负载期间未读到温度：{}
  it was not sampled: 未采样
  "{}. Its server said: {}": "{}。服务端的输出：{}"
  "{} has {}, and {} has {}": "{} 上是 {}，而 {} 上是 {}"
  its tool did not run: 厂商工具未运行

  the profile's memory.gib: 机型配置的 memory.gib
  ib_write_bw did not measure the size that it was asked for: ib_write_bw 未测量指定的消息大小
  ib_write_bw measured for only {} s: ib_write_bw 只测量了 {} 秒
  the profile's disks.count: 机型配置的 disks.count
  '{}% of the rated {} {}: {}': 额定值 {1} {2} 的 {0}%：{3}
  ibstat's listing of {} is cut short: ibstat 列出的 {} 信息不完整
  ibv_devinfo's listing of {} is cut short: ibv_devinfo 列出的 {} 信息不完整
  'npu-smi gave no reading during the burn: {}': 压测期间 npu-smi 没有读数：{}
  roce_test did not measure the size that it was asked for: roce_test 未测量指定的消息大小
  roce_test measured for only {} s: roce_test 只测量了 {} 秒
  ascend-dmi's table is cut short: ascend-dmi 的表格不完整
  'ascend-dmi''s row is unreadable: {}': 无法解析 ascend-dmi 的这一行：{}
  npu-smi's table is cut short: npu-smi 的表格不完整
  'npu-smi''s row is unreadable: {}': 无法解析 npu-smi 的这一行：{}
  'nvidia-smi gave no reading during the burn: {}': 压测期间 nvidia-smi 没有读数：{}
  DCGM's table is cut short: DCGM 的表格不完整
  the profile's sm_count: 机型配置的 sm_count
  bandwidthTest's closing 'Result = PASS' is missing: 缺少 bandwidthTest 结尾的“Result = PASS”
  DCGM's JSON is cut short or damaged: DCGM 的 JSON 不完整或已损坏
  deviceQuery's closing 'Result = PASS' is missing: 缺少 deviceQuery 结尾的“Result = PASS”
  'nvbandwidth''s JSON is cut short or damaged: {}': nvbandwidth 的 JSON 不完整或已损坏：{}
  the XML is cut short: XML 不完整
  90% of the 313.7 that ascend-dmi gives on a 910B3, the slowest of these models: ascend-dmi 在 910B3（这些型号中最慢的）上测得值 313.7 的 90%
  about 90% of the 25.1 in the sample of Huawei's MindCluster 7.3 ToolBox guide: 约为华为 MindCluster 7.3 ToolBox 指南示例值 25.1 的 90%
  as from the host, although the same sample gives 28.2: 同主机到设备方向，尽管同一示例给出的是 28.2
  about 90% of the 1538 measured on one 64 GB 910B3 host: 约为一台 64 GB 910B3 主机实测值 1538 的 90%
  90% of the 26.2 in the sample of Huawei's MindCluster 7.3 ToolBox guide: 华为 MindCluster 7.3 ToolBox 指南示例值 26.2 的 90%
  90% of the 51.0 in the sample of Huawei's MindCluster 7.3 ToolBox guide: 华为 MindCluster 7.3 ToolBox 指南示例值 51.0 的 90%
  Azure/azurehpc-health-checks, conf/nd96isr_h100_v5.conf, at 16 GiB: Azure/azurehpc-health-checks, conf/nd96isr_h100_v5.conf，消息大小 16 GiB
  Azure/ai-infrastructure-on-azure, sku_performance_baseline, where an H100 node is drained: Azure/ai-infrastructure-on-azure, sku_performance_baseline，H100 节点低于此值即下线
  Azure/azurehpc-health-checks, conf/nd96isr_h200_v5.conf, at 16 GiB: Azure/azurehpc-health-checks, conf/nd96isr_h200_v5.conf，消息大小 16 GiB
  Azure/azurehpc-health-checks, conf/nd96asr_v4.conf, at 8 GiB: Azure/azurehpc-health-checks, conf/nd96asr_v4.conf，消息大小 8 GiB
  oracle-quickstart/oci-hpc, multi_node_active_healthcheck.py, a ring of two hosts with 1.6 Tb/s each: oracle-quickstart/oci-hpc, multi_node_active_healthcheck.py，两台各 1.6 Tb/s 的主机成环
  90% of the 730 that FlagPerf's slowest A3 result gives for a card: FlagPerf 最慢的 A3 单卡结果 730 的 90%
  Azure/azurehpc-health-checks, conf/nd96amsr_a100_v4.conf, at 16 GiB: Azure/azurehpc-health-checks, conf/nd96amsr_a100_v4.conf，消息大小 16 GiB
  Azure/azurehpc-health-checks, conf/nd40rs_v2.conf, at 8 GiB: Azure/azurehpc-health-checks, conf/nd40rs_v2.conf，消息大小 8 GiB
  x 2 directions: x 2 个方向
  / 2 passes: / 2（读写各一次）
  accelerator: 加速卡

  NVLink SAW error: NVLink SAW 错误
  NVLink RLW error: NVLink RLW 错误
  NVLink TLW error: NVLink TLW 错误
  NVLink TREX error: NVLink TREX 错误
  NVLink NVLPW_CTRL error: NVLink NVLPW_CTRL 错误
  NVLink NETIR error: NVLink NETIR 错误
  NVLink MSE error: NVLink MSE 错误

  # Why a check does not apply.
  the profile {} has no {}: 机型配置 {} 没有 {}
  it needs two like hosts: 需要两台同型主机
  the profile has one GPU: 机型配置只有一张 GPU
  the profile has one NPU: 机型配置只有一张 NPU
  the profile has no NVLink: 机型配置没有 NVLink
  the profile has no HCCS links: 机型配置没有 HCCS 链路
  the profile's NPUs have no ports to other hosts: 机型配置中的 NPU 没有对外网口
  the profile allows ACS: 机型配置允许开启 ACS
  these GPUs have no GPUDirect RDMA: 这些 GPU 不支持 GPUDirect RDMA
  this model does not count ECC errors: 该型号不统计 ECC 错误
  this model does not count PCIe errors: 该型号不统计 PCIe 错误
  this machine has no PCI bus: 本机没有 PCI 总线
  this machine has no PCIe link: 本机没有 PCIe 链路
  the kernel counts no PCIe errors on this machine: 本机内核不统计 PCIe 错误
  this kernel does not retire faulty pages: 本机内核不隔离故障内存页
  a virtual machine has no DIMMs of its own: 虚拟机没有物理内存条
  in the inventory: 主机清单中
  in the run: 本批次中

  # When, and how.
  the {} wave: "{} 环节"
  during the run: 测试期间
  at some time: 曾经
  so far: 迄今
  the start: 启动阶段
  the rendezvous or the matrix products: 建立通信或矩阵乘
  the case {}: 用例 {}
  the shutdown: 退出阶段
  the cases or the shutdown: 用例或退出阶段
  signal {}: 信号 {}
  exit status {}: 退出码 {}
  its core reached {} °C: 核心温度达到 {} °C
  its memory reached {} °C: 显存温度达到 {} °C
  its chip reached {} °C: 芯片温度达到 {} °C
  its health was {}: 健康状态为 {}
  it was held back by {}: 因{}而降频
  power brake: 电源制动（power brake）
  hardware slowdown: 硬件降速保护
  hardware thermal slowdown: 硬件过热保护
  software thermal slowdown: 软件过热保护
  ascend-dmi's {} item gave {}: ascend-dmi 的 {} 项结果为 {}
  "{} {} on link {}": 链路 {2} 上 {0} 次 {1}
  "{} with {} SMs": "{}（{} 个 SM）"
  CUDA error {}, {}: CUDA 错误 {}，{}
  a CUDA error, {}: CUDA 错误，{}
  P99 {} is {} ms, above {} (model.max_{}_ms): P99 {} 为 {} ms，超过 {}（model.max_{}_ms）
  the requests were not answered within {} s: 请求未在 {} 秒内得到响应
  it was printed {} times instead of {}: 输出了 {} 次，应为 {} 次
  it was never printed: 从未输出
  rank {} printed it {} times: rank {} 输出了 {} 次
  any GPU: 任何 GPU
  a process: 某个进程
  ECC mode: ECC 模式
  ECC counters: ECC 计数器

  # What a code means.
  a GPU's power cables are not attached: 有 GPU 未接电源线
  the kernel found a fault in a GPU's interrupts: 内核发现 GPU 中断异常
  a GPU's infoROM is corrupt: 有 GPU 的 infoROM 损坏
  a GPU has fallen off the bus: 有 GPU 掉卡
  auxiliary power is not connected: 辅助供电未连接
  the GPU has fallen off the bus: GPU 掉卡
  the GPU failed to start: GPU 启动失败
  double-bit ECC error: 双比特 ECC 错误
  a bad memory row could not be replaced: 显存坏行重映射失败
  uncorrectable ECC error, contained: 不可纠正的 ECC 错误（已隔离）
  uncorrectable ECC error, not contained: 不可纠正的 ECC 错误（未能隔离）
  unrecovered ECC error: 未恢复的 ECC 错误
  uncorrectable DRAM error: 不可纠正的 DRAM 错误
  uncorrectable SRAM error: 不可纠正的 SRAM 错误
  a bad memory row or page is being replaced: 正在替换显存坏行或坏页
  high rate of corrected ECC errors: 已纠正的 ECC 错误过于频繁
  NVLink error: NVLink 错误
  an NVLink error ended a program: NVLink 错误导致程序终止
  link training failed: 链路训练失败
  the GPU stopped processing: GPU 停止处理任务
  an internal micro-controller halted: 内部微控制器停机
  context switch timeout: 上下文切换超时
  security fault: 安全故障
  the GSP firmware did not answer: GSP 固件无响应
  GSP firmware error: GSP 固件错误
  the driver asks for a recovery action: 驱动要求执行恢复操作
  a part of the GPU was retired: GPU 的部分单元已被停用
  a part of the GPU could not be retired: GPU 的故障单元无法停用
  fatal timeout: 致命超时
  fatal PCIe timeout: 致命的 PCIe 超时
  graphics engine exception: 图形引擎异常
  GPU memory page fault: 显存缺页错误
  a channel timed out: 通道超时
  corrupt command stream: 命令流损坏
  illegal command stream: 非法命令流
  copy engine exception: 拷贝引擎异常
  video decoder exception: 视频解码器异常
  graphics engine class error: 图形引擎类错误
  corrupt data was sent to the GPU: 发往 GPU 的数据已损坏
  a program's channel was stopped: 程序的通道被停止
  a program's channel was cleaned up: 程序的通道被清理
  spare blocks are below their threshold: 备用块低于阈值
  the temperature is out of range: 温度超出范围
  reliability is degraded: 可靠性下降
  the media is read-only: 介质已变为只读
  the power-loss protection has failed: 掉电保护失效
  the persistent memory region is unreliable: 持久内存区域不可靠
  critical warning bit 6: 严重告警位 6
  critical warning bit 7: 严重告警位 7
  "{} is at its threshold": "{} 已达阈值"
  a self-test has failed: 自检失败

  # In place of a tool's own words.
  "{} said: {}": "{} 报告：{}"
  it printed nothing: 没有任何输出
  it is empty: 内容为空
  it gave no reason: 未给出原因
  it gave no detail: 未给出详情
  it gives no status: 未给出状态
  it is a RAID volume: 这是 RAID 卷
  it was not asked: 未查询
  no reason is given: 未给出原因
  no reason given: 未给出原因
  no status: 无状态
  no link: 无链路
  no address: 无地址
  not listed: 未列出
  not installed: 未安装
  no test says why: 各项测试均未说明原因
  every test was skipped: 所有测试均被跳过
  unsuccessful run: 运行失败
  the host was not reached: 未能连上主机
  dmidecode needs root: dmidecode 需要 root 权限
  no local disk had any traffic: 本地硬盘均无读写流量

  # Why output is no evidence.
  "{}'s JSON is cut short or broken": "{} 的 JSON 不完整或已损坏"
  "{}'s JSON has no {}": "{} 的 JSON 中没有 {}"
  "{}'s JSON holds an unexpected value: {}": "{} 的 JSON 中有异常值：{}"
  "{} printed no answer": "{} 没有应答"
  "{} leaves out {}": "{} 遗漏了 {}"
  "{} tested '{}', not {}": "{} 测试的是“{}”，而不是 {}"
  "{} holds '{}', not a count": "{} 的内容是“{}”，不是计数值"
  "{} holds no GID: {}": "{} 中没有 GID：{}"
  "{} saw one GPU, so it measured no pair": "{} 只发现一张 GPU，未测量任何 GPU 对"
  "'{}' is not a PCI address": “{}”不是 PCI 地址
  "'{}' is not a figure": “{}”不是数值
  "'{}' has no figures": “{}”中没有数值
  "'{}' has {} of {} rows": “{0}”应有 {2} 行，只有 {1} 行
  "'{}' has {} rows for {} GPUs": “{0}”有 {1} 行，而 GPU 有 {2} 张
  "'{}' lacks figures for some of its {} GPUs": “{}”缺少 {} 张 GPU 中部分 GPU 的数值
  "'{}' covers {} of {} GPUs": “{0}”只覆盖 {2} 张 GPU 中的 {1} 张
  "row {} of '{}' has {} of {} figures": “{1}”的第 {0} 行应有 {3} 个数值，只有 {2} 个
  "the rows of '{}' are empty or differ in length": “{}”的各行为空或长度不一
  "the gzip file is damaged: {}": gzip 文件已损坏：{}
  "the file is not UTF-8 text: save it as UTF-8": 文件不是 UTF-8 文本，请另存为 UTF-8
  this looks like the output of {}: 看起来是 {} 的输出
  Unrecognised output: 无法识别的输出
  some samples of {} are missing: "{} 的部分采样缺失"
  the samples in {} end before the load does: "{} 的采样早于负载结束"
  "its output ends before the command did: {}": 命令尚未结束，输出已中断：{}
  the answer of {} is cut short or not what was expected: "{} 的应答不完整或不符合预期"
  the answers of the NPUs are cut short: 各 NPU 的应答不完整
  the answers of the ports are cut short: 各端口的应答不完整
  no GPU gives its PCI id: 没有 GPU 给出其 PCI ID
  the driver lists no GPU: 驱动未列出任何 GPU
  "{} is installed but lists no device: {}": "已安装 {}，但未列出任何设备：{}"
  the listing of system files is cut short: 系统文件的内容不完整
  the listing of system files lacks /proc/vmstat: 系统文件中缺少 /proc/vmstat
  the listing of system files lacks /proc/meminfo: 系统文件中缺少 /proc/meminfo
  the listing of Redfish documents is cut short: Redfish 文档不完整
  the list of leftover processes is cut short: 残留进程列表不完整
  the list of its links is cut short: 其链路列表不完整
  the list of the links of {} is cut short: "{} 的链路列表不完整"
  the kernel log of {} is cut short: "{} 的内核日志不完整"
  the kernel log ends earlier than it did in preflight: 内核日志的结束时间早于预检时
  "this holds no line of a kernel log: {}": 其中没有内核日志：{}
  "this is not a Redfish document: {}": 这不是 Redfish 文档：{}
  a sample lacks /proc/stat or /proc/loadavg: 有采样缺少 /proc/stat 或 /proc/loadavg
  /proc/cpuinfo or /proc/meminfo could not be read: 无法读取 /proc/cpuinfo 或 /proc/meminfo
  the description of the network interface is missing: 缺少网络接口的信息
  the table of results is cut short: 结果表不完整
  the table of results is empty: 结果表为空
  the table of results has no {}: 结果表中没有 {}
  the table of results lacks a P99 latency: 结果表缺少 P99 时延
  "the table of results holds an unexpected value: {}": 结果表中有异常值：{}
  "the table has no average in a known unit: {}": 表中没有单位可识别的平均值：{}
  "a row does not fit its table: {}": 有一行与表头不符：{}
  a test ends before its table of results: 测试在输出结果表之前就已结束
  the topology has {}: 拓扑中有 {}
  "{} GPUs, and {} {}": "{} 张 GPU，而 {} 看到 {} 张"
  the topology has {} of {} NPUs: 拓扑中只有 {1} 张 NPU 中的 {0} 张
  the topology is cut short before its legend: 拓扑输出在图例之前中断
  the topology leaves out {}: 拓扑遗漏了 {}
  there is no topology matrix{}: 没有拓扑矩阵{}
  the matrix has {} GPU columns, but no whole row for GPU{}: 矩阵有 {} 列 GPU，但 GPU{} 的行不完整
  the row of GPU{} does not line up with the columns: GPU{} 的行与各列不对应
  the rows of GPU{} and GPU{} disagree on their path: GPU{} 与 GPU{} 两行给出的路径不一致
  nothing is listed for {}: 未列出 {} 的任何信息
  this covers {} of the profile's {} GPUs: 只覆盖机型配置中 {1} 张 GPU 的 {0} 张
  error counters are missing for link {} of {}: 缺少 {1} 链路 {0} 的错误计数
  "link {} of GPU {} has no readable state: '{}'": 无法解析 GPU {1} 链路 {0} 的状态：“{2}”
  "no NVLink state or error counter is listed; nvidia-smi printed: {}": 未列出 NVLink 状态或错误计数；nvidia-smi 的输出为：{}
  no GPU answered nvidia-smi: 没有 GPU 响应 nvidia-smi
  nvidia-smi prints {} for {}: nvidia-smi 对 {1} 输出 {0}
  nvidia-smi counts {} GPUs, but describes only {}: nvidia-smi 统计到 {} 张 GPU，但只给出 {} 张的信息
  "nvidia-smi printed no XML, but: {}": nvidia-smi 未输出 XML，而是：{}
  the XML describes no GPU: XML 中没有 GPU
  "the XML is malformed: {}": XML 格式错误：{}
  the output holds no DCGM test result: 输出中没有 DCGM 测试结果
  deviceQuery lists no device: deviceQuery 未列出任何设备
  deviceQuery's devices are not numbered from 0, once each: deviceQuery 的设备编号不是从 0 起连续且不重复
  deviceQuery detected {} devices and describes {}: deviceQuery 检测到 {} 个设备，给出了 {} 个的信息
  deviceQuery gives no {} for device {}: deviceQuery 未给出设备 {1} 的 {0}
  bandwidthTest printed no bandwidth: bandwidthTest 未输出带宽
  bandwidthTest tested GPU {} instead: bandwidthTest 实际测试的是 GPU {}
  bandwidthTest gives no figure for {}: bandwidthTest 未给出 {} 的数值
  this is not the output of nvbandwidth: 这不是 nvbandwidth 的输出
  nvbandwidth gives no result for {}: nvbandwidth 未给出 {} 的结果
  nvbandwidth has no test named {}: nvbandwidth 没有名为 {} 的测试
  "nvbandwidth says: {}": nvbandwidth 报告：{}
  nvbandwidth did not finish {}: nvbandwidth 未完成 {}
  "p2pBandwidthLatencyTest's '{}' is missing": 缺少 p2pBandwidthLatencyTest 的“{}”
  gpu-burn printed neither progress nor a result: gpu-burn 既无进度也无结果
  nccl-tests printed neither its header nor a result: nccl-tests 既无表头也无结果
  nccl-tests gives no result above {} bytes: nccl-tests 没有 {} 字节以上的结果
  nccl-tests' results or its closing lines are missing: 缺少 nccl-tests 的结果或结尾行
  NCCL's log does not say which network it used: NCCL 日志未说明使用了哪种网络
  there is no line of hccl_test's: 没有 hccl_test 的输出
  hccl_test's opening line or its results are missing: 缺少 hccl_test 的起始行或结果
  hccl_test gives no result above {} of {} bytes: hccl_test 应测到 {1} 字节，但没有 {0} 字节以上的结果
  hccl_test gives no time for its largest message: hccl_test 未给出最大消息的耗时
  ascend-dmi printed no diagnosis: ascend-dmi 未输出诊断结果
  ascend-dmi printed no compatibility result: ascend-dmi 未输出兼容性检查结果
  ascend-dmi printed no table of FLOPS: ascend-dmi 未输出算力表
  ascend-dmi printed no table of bandwidths: ascend-dmi 未输出带宽表
  ascend-dmi printed no FLOPS, bandwidth or diagnosis: ascend-dmi 未输出算力、带宽或诊断结果
  "ascend-dmi printed {} '{}' matrices, not one": ascend-dmi 输出了 {} 个“{}”矩阵，应为一个
  "ascend-dmi gives no known result for {}: '{}'": 无法识别 ascend-dmi 对 {} 给出的结果：“{}”
  ascend-dmi gives no {} figure for this NPU: ascend-dmi 未给出该 NPU 的 {} 数值
  ascend-dmi's diagnosis lacks the item {}: ascend-dmi 的诊断缺少 {} 项
  ascend-dmi's two matrices differ in size: ascend-dmi 的两个矩阵大小不一
  ascend-dmi's {} test names no device: ascend-dmi 的 {} 测试未注明设备
  ascend-dmi's {} test has no table for device {}: ascend-dmi 的 {} 测试没有设备 {} 的结果表
  ascend-dmi could check none of the packages: ascend-dmi 未能检查任何软件包
  ascend-dmi measured {}, which accept does not know: ascend-dmi 测量的是 {}，accept 无法识别
  npu-smi no longer lists it: npu-smi 已不再列出该设备
  npu-smi printed no table of NPUs: npu-smi 未输出 NPU 列表
  npu-smi printed no map of ids: npu-smi 未输出编号映射表
  "npu-smi printed no {}: {}": npu-smi 未输出{}：{}
  whole description of a board: 完整的板卡信息
  whole list of HCCS links: 完整的 HCCS 链路列表
  whole answer for each chip: 每颗芯片的完整应答
  npu-smi gives no {}: npu-smi 未给出 {}
  npu-smi gives no size of its memory: npu-smi 未给出其显存容量
  npu-smi gives no logical id to {} of its chips: 有 {} 颗芯片在 npu-smi 中没有逻辑编号
  "npu-smi gives its health as '{}'": npu-smi 给出的健康状态为“{}”
  "npu-smi cannot reach the driver: {}": npu-smi 无法访问驱动：{}
  "npu-smi refused a query: {}": npu-smi 拒绝了查询：{}
  npu-smi's map of ids is cut short: npu-smi 的编号映射表不完整
  npu-smi's topology is cut short: npu-smi 的拓扑输出不完整
  npu-smi's table of processes is cut short: npu-smi 的进程表不完整
  npu-smi's list of processes ends before card {}: npu-smi 的进程列表在卡 {} 之前中断
  npu-smi's table lacks card {}, which its map has: npu-smi 的映射表中有卡 {}，列表中却没有
  this is no answer of `npu-smi info -t` that accept knows: 这不是 accept 能识别的 `npu-smi info -t` 输出
  "the file holds several answers of npu-smi: save each by itself": 文件中有多段 npu-smi 输出，请分别保存
  preflight found no NPU, so no port could be asked: 预检未发现 NPU，无法查询端口
  this holds no answer of hccn_tool that accept knows: 其中没有 accept 能识别的 hccn_tool 输出
  hccn_tool does not know the port's speed: hccn_tool 无法获知端口速率
  hccn_tool does not say whether a module is present: hccn_tool 未说明光模块是否在位
  "hccn_tool did not ping: {}": hccn_tool 未执行 ping：{}
  hccn_tool's ping ends before its summary: hccn_tool 的 ping 在汇总之前中断
  of roce_test's reports, accept judges only bandwidth: accept 只判定 roce_test 的带宽报告
  roce_test did not give one bandwidth: roce_test 未给出唯一的带宽值
  no RDMA port is listed: 未列出任何 RDMA 端口
  ibstat leaves out {}, which the kernel has: 内核中有 {}，ibstat 却未列出
  ibstat shows no state, rate or link layer for {} port {}: ibstat 未显示 {} 端口 {} 的状态、速率或链路层
  ibv_devinfo shows no state or link layer for {} port {}: ibv_devinfo 未显示 {} 端口 {} 的状态或链路层
  perftest gives 0, which is no measurement: perftest 给出的是 0，不是有效的测量值
  perftest's list of options lacks its last section: perftest 的选项列表缺少最后一节
  the sweep ends before its largest size: 扫描未到最大消息就已结束
  ib_write_lat gives no latency: ib_write_lat 未给出时延
  "ib_write_bw does not say its version: {}": ib_write_bw 未给出版本：{}
  accept-ssh says nothing of {}: accept-ssh 没有 {} 的结果
  ping sent only {} of {} packets: ping 应发 {1} 个包，只发出 {0} 个
  ping sent {} packets and received {}: ping 发出 {} 个包，收到 {} 个
  ping's round-trip times are missing: 缺少 ping 的往返时延
  ping's closing statistics are missing: 缺少 ping 结尾的统计
  "iperf3 did not finish: {}": iperf3 未完成：{}
  iperf3's totals of what was received are missing: 缺少 iperf3 接收端的汇总
  the output lists no PCI device: 输出中没有 PCI 设备
  "the output shows no PCIe link: run `lspci -D -nn -vvv` as root": 输出中没有 PCIe 链路：请以 root 运行 `lspci -D -nn -vvv`
  lspci shows no PCIe link: lspci 未显示 PCIe 链路
  lspci's output breaks off within its last device: lspci 的输出在最后一个设备处中断
  the kernel has the device {}, and lspci's output has not: 内核中有设备 {}，lspci 的输出中却没有
  "there is no sensor row in ipmitool's output: {}": ipmitool 的输出中没有传感器记录：{}
  "there is no event row in ipmitool's output: {}": ipmitool 的输出中没有事件记录：{}
  "`sel info` gives no count of entries or of free space": "`sel info` 未给出记录数或剩余空间"
  "the output of `{}` has no '{}' line": "`{}` 的输出中没有“{}”行"
  dmidecode's output ends before the end of the table: dmidecode 的输出在表结束之前中断
  systemctl did not print {}: systemctl 未输出 {}
  "stress-ng's output has no 'run completed' line": stress-ng 的输出中没有“run completed”行
  "stress-ng's duration '{}' has no unit": stress-ng 的时长“{}”没有单位
  only {} of {} workers ran long enough to give a rate: "{1} 个工作进程中只有 {0} 个运行够久，能给出速率"
  memtester's output shows neither the memory that it got nor a loop: memtester 的输出中既无获得的内存量，也无测试轮次
  fio's output has no jobs in JSON, which --output-format=json gives: fio 的输出中没有 JSON 格式的作业（需 --output-format=json）
  fio's report lacks the jobs {}: fio 的报告缺少作业 {}
  iostat lists no disks: iostat 未列出硬盘
  iostat's last sample is cut short: iostat 的最后一次采样不完整
  iostat's output has no table of devices: iostat 的输出中没有设备表
  iostat's row for {} is incomplete: iostat 中 {} 的一行不完整
  iostat's table has no column {}: iostat 的表格没有 {} 列
  smartctl's output is not JSON, which --json gives from version 7.0: smartctl 的输出不是 JSON（7.0 起支持 --json）
  no rank of accept's train.py has reported its start: accept 的 train.py 没有任何 rank 报告启动
  "a rank started twice: this is the output of more than one run": 有 rank 启动了两次：这是多次运行的输出
  "a rank's report is malformed: {}": rank 的报告格式错误：{}
  accept-model reported nothing: accept-model 没有任何报告
  "the client's first request failed, so nothing ran: {}": 客户端的首个请求失败，测试未能进行：{}
  there is no `Serving Benchmark Result`: 没有 `Serving Benchmark Result`
  the last benchmark has no table of results: 最后一次基准测试没有结果表
  the output says neither how many requests were sent nor how many failed: 输出中既无请求数，也无失败数
  the benchmark took no time: 基准测试的耗时为零
  wrk's summary is missing or cut short: wrk 的汇总缺失或不完整
  wrk had {} answers and {} timeouts: wrk 收到 {} 次响应，{} 次超时
  wrk ran for {} s of {} s: wrk 应运行 {1} 秒，只运行了 {0} 秒
  "this mixes the output of {} and {}: give each host a file": 文件中混有 {} 和 {} 的输出，请每台主机单独一个文件
  the file holds more than the limit of {} outputs: 文件中的输出超过 {} 份的上限
  "this is only a part of `nvidia-smi -q`: give all of it": 这只是 `nvidia-smi -q` 输出的一部分，请提供完整输出
  the file is larger than the limit of {} MB: 文件超过 {} MB 的上限
  srun printed no version: srun 未输出版本
  "'{}' is not a usable number": “{}”不是可用的数值
