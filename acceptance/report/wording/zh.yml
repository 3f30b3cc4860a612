# en.yml in Simplified Chinese.
report:
  standing: 综合所有批次，按测试方案 {plan}：{tally}。报告页面显示的是这一结果。
  language: zh-CN
  title: 验收报告
  simulated: 模拟数据 SIMULATED
  simulated_note: 未测试任何真实硬件，所有数据均来自模拟工具。
  accepted: "{count} 台主机中 {accepted} 台验收通过"
  racks_accepted: "{count} 个机柜中 {accepted} 个验收通过"
  so_far: 已测项目未见异常；目前 {tally}
  only_waived: 已测项目中只有已豁免的不合格项；目前 {tally}
  on_pages: 另有 {count} 项，见各主机页面
  hosts: "{count} 台主机"
  with_verdict: "{verdict} {count} 台"
  more: 另有 {count} 项
  more_hosts: 另有 {count} 台
  some: "{shown} 及另外 {count} 个"
  footer: "{inventory}，测试方案 {plan}，批次 {run}"

mark:
  colon: ：
  comma: ，
  item: 、
  semicolon: ；
  stop: 。
  aside: "{text}（{aside}）"

scope:
  run: 单个批次：{run}，开始于 {when}。
  standing: 综合所有批次的现状，截至批次 {run}（{when}）。
  source: "{when}（{run}），主机 {hosts}：{stages}"

terms:
  rack_verdict: 所在机柜的结论
  plan: 测试方案
  excluded: 排除的阶段
  unconfigured: 未配置的阶段
  overrides: 改动的设置
  host_overrides: "{hosts} 上改动的设置"
  profile: 机型配置
  chassis: 整机序列号
  rack: 机柜位置
  validated: 最近验证通过
  nothing: 无

ending:
  open: 待解决的问题
  others: "{count} 台主机"
  alike: "另有 {count} 项同类问题"
  next: 下一步
  defects: 查看各故障部件的序列号、证据和处理建议
  repair: 以下问题不能仅靠复测消除，须更换部件，或登记维修
  run: 测试尚未通过的项目
  sign: 签署验收记录
  signer: 您的姓名

topic:
  stages: 测试阶段
  plans: 测试方案
  profiles: 机型配置
  settings: 设置
  checks: 检查项
  metrics: 指标
  findings: 问题项

topic_meaning:
  stages: 各测试阶段，按运行顺序排列
  plans: 测试方案，决定测试强度
  profiles: 机型配置，规定应有的硬件
  settings: 可在测试方案、主机清单或 --set 中修改的设置
  checks: 各阶段的检查项
  metrics: 可在机型配置中设定限值的指标
  findings: 各类问题项及其代码
  name: 其中任一项，如 burn、burn.seconds 或 xid.memory

explain:
  own: 本站点自定义
  shipped: accept 自带
  file: 文件
  extends: "基于 {name}"
  short_aliases: "别名 {it}"
  short_default: "默认 {it}"
  short_vendor: "仅限 {it}"
  aliases: 别名
  needs: 需要
  needs_accelerator: 加速卡
  needs_bmc: BMC
  needs_rdma: RDMA 端口
  checks: 检查项
  settings: 设置
  accepts: 能否用于验收
  can_accept: 能
  cannot_accept: 不能，它不是验收测试
  excluded: 排除的阶段
  default: 默认值
  empty: 空
  values: 取值
  list: 列表
  seconds: "{bounds} 秒，也可写作 10m"
  in_plans: 测试方案中的值
  value_in: "{value}（{names}）"
  also_for: 同样用于
  vendor: 仅适用于
  expects: 应有配置
  limits: 限值
  speed: 比较方式
  higher: "越高越好。比{peers}差 {percent}% 以上时可判为不合格。"
  lower: "越低越好。比{peers}差 {percent}% 以上时可判为不合格。"
  peers_devices: 同型号主机全部设备的中位数
  peers_places: 同型号主机相同位置的中位数
  peers_hosts: 同型号主机的中位数
  incidental: 该指标没有限值也不影响验收。
  causes: 可能原因
  action: 处理建议
  effect: 影响
  lasting: 须先更换部件或用 `accept repair` 登记维修，之后复测合格才能消除。
  blocks_load: 判为不合格或出错时，不再对该主机加压。
  outlier: 在测试中，只有复测再次出现才判为不合格。
  site: 问题在机房，不在主机。

rack:
  tray: 托盘序号 {number}
  slot: 槽位 {number}
  module: 模组 {number}
  unnamed: 未命名
  named: 机柜 {name}
  trays: "{trays} 个托盘中 {accepted} 个验收通过"
  with_verdict: "{verdict}：{hosts}"
  elsewhere: 不在本批次中：{hosts}
  domain: NVLink 域 {domain}

verdict:
  ACCEPTED: 验收通过
  REJECTED: 验收不通过
  INCOMPLETE: 证据不全
  PARTIAL: 部分完成
  UNTESTED: 未测试

verdict_meaning:
  ACCEPTED: 测试方案要求的各阶段均已完成，未发现缺陷。
  REJECTED: 证据表明本机存在缺陷。
  INCOMPLETE: 缺少证据，本机既不能判为通过，也不能判为不通过。
  PARTIAL: 已测项目未见异常，但尚不足以满足验收的全部要求。
  ACCEPTED_waived: 测试方案要求的各阶段均已完成。本机存在缺陷，经豁免后让步接收。
  PARTIAL_waived: 本机的缺陷均已豁免，但尚不足以满足验收的全部要求。
  UNTESTED: 本机尚未参加任何测试，状况未知。

state:
  PASS: 合格
  UNJUDGED: 警告
  WARN: 警告
  FAIL: 不合格
  ERROR: 测试出错
  SKIP: 跳过
  NOT_RUN: 未运行
  VOID: 已作废
  WEAKER: 强度不足
  WAIVED: 不合格（已豁免）
  EXCLUDED: 已排除
  NOT_APPLICABLE: 不适用
  NOT_ASKED: 未安排

state_meaning:
  PASS: 合格
  UNJUDGED: 未见故障，但有性能指标缺少限值
  WARN: 警告
  FAIL: 存在缺陷
  ERROR: 没有可用的证据
  SKIP: 已跳过
  NOT_RUN: 受阻或未完成
  VOID: 因部件或机型配置变更而作废
  WEAKER: 测试强度低于方案要求
  WAIVED: 存在缺陷，已豁免
  EXCLUDED: 已排除或未配置
  NOT_APPLICABLE: 不适用
  NOT_ASKED: 未安排

heading:
  site: 不属于单台主机的故障
  causes: 影响验收的问题
  racks: NVL72 机柜
  grid: 各主机分阶段结果
  warnings: 警告
  findings: 问题项
  stages: 测试阶段
  parts: 部件
  versions: 版本
  actions: 处理建议
  evidence: 原始证据
  fabric: 集群网络
  by_cause: 问题项（按原因归类）
  waived: 已豁免的不合格项
  waivers: 豁免
  history: 历史记录
  runs: 结果来源
  spread: 全部主机的指标分布
  details: 测量值与证据
  signatures: 签字
  trends: 趋势
  timeline: 各批次结果

column:
  host: 主机
  rack: 机柜
  verdict: 结论
  why: 原因
  causes: 可能原因
  action: 处理建议
  serial: 序列号
  kind: 部件
  slot: 槽位
  model: 型号
  firmware: 固件
  metric: 指标
  value: 实测值
  limit: 限值及依据
  round: 轮次
  who: 主机
  meaning: 说明
  stage: 阶段
  result: 结果
  run: 批次
  date: 日期
  took: 用时
  lowest: 最低
  median: 中位数
  highest: 最高
  shape: 分布
  worst: 最差
  its_value: 其实测值
  its_limit: 其限值
  validated: 最近通过
  course: 走势
  newest: 最新
  change: 变化
  period: 时间范围

finding:
  none: 未发现缺陷、错误或警告。
  none_now: 目前没有缺陷、错误或警告。此前的不合格项见“历史记录”。
  serial: 序列号 {serial}
  untested: 尚未参加任何测试
  untested_action: 用 `accept run --failed` 测试这些主机。
  in_all: 共 {count} 处。
  ditto: 同 {host}
  others: 另有 {count} 项
  waived: "{count} 项不合格已豁免"
  involves: 涉及 {hosts}
  not_asked: 未安排：{stages}
  warnings: "{count} 项警告"
  unjudged: 有 {count} 项性能指标已测量但未判定：既无限值，同类样本也不足。

waiver:
  in_force: 由 {name} 豁免，有效期至 {expires}：{reason}
  expired: "{name} 批准的豁免已于 {expires} 到期，不再有效：{reason}"
  unused: "{name} 批准的豁免有效期至 {expires}，但目前没有对应的不合格项：{reason}"

waiver_state:
  in_force: 生效中
  expired: 已过期
  unused: 无需使用

history:
  fail: 曾不合格
  change: 部件变更
  repair: 维修
  failure: "{stages}：{said}（{id}）"
  open: 此后尚无测试证明该问题已消除。
  replaced: 已修复：更换部件后，于 {when} 复测合格。
  repaired: 已修复：维修后，于 {when} 复测合格。
  changed: 已消失：主机有变更后，于 {when} 复测合格。
  passed: 已消失：于 {when} 复测合格，但没有维修或换件记录。
  by: "{note}（记录人：{name}）"
  by_later: "{note}（此时已完成，由 {name} 于 {when} 补记）"
  added: "{slot} 处新增{kind}：{part}"
  removed: "{slot} 处的{kind}已不在位：{part}"
  differs: "{slot} 处的{kind}：{differences}"
  model: 型号由 {before} 变为 {after}
  serial: 序列号由 {before} 变为 {after}
  firmware: 固件由 {before} 变为 {after}

trend:
  note: 取每个批次最差的读数，只比较测试条件相同的批次。横线为中位数。
  never: 从未
  passed: 合格
  failed: 不合格
  unfinished: 占用中或未测完
  tally: "{when}：合格 {passed} 台，不合格 {failed} 台，占用中或未测完 {unfinished} 台"

certificate:
  tools: "测试工具：{tools}"
  total: 测试总时长
  digest: 证据摘要（SHA-256）
  tester: 测试人
  buyer: 采购方代表
  vendor: 供应商代表
  signer: 签署人
  title: 测试证书
  summary: 验收汇总
  with_waiver: 含豁免项
  setting: 设置项 {name}
  symptoms: 另有 {count} 个相关问题项
  more: 另有 {count} 项，见主机页面
  untested: 未测试的内容
  not_judged: 已测量但未判定（未设限值，且可比较的主机太少）：{names}
  beyond: 测试方案以外的内容均未测试。结果只适用于所列部件和版本在所列时间的状态。
  figures: 指标与限值
  figures_note: 有多个读数时列出最差的一个及其自身的限值。“同批比较”表示限值来自本批的其他主机或设备，而非合同或标称值。其余指标见主机页面；“合格”不涵盖没有限值的指标。
  of: "{count} 个中最差"
  all: 全部 {count} 个
  again: 复测 {value}
  limit: 限值
  no_limit: 无
  peers: 同批比较：
  usual: 同批中位数为 {value}
  within: 达标
  retested: 复测达标
  outside: 未达标
  failed: 不合格
  unjudged: 未判定
  lines: 共 {count} 个设备，每个一条曲线。
  dashed: 虚线为限值：{limit}。
  burn: 压测（烤机）
  burnt: 满载实测时长 {length}。
  with_details: 一并打印

signing:
  role: "{name}（{role}）"
  tester: 测试方
  buyer: 采购方
  vendor: 供应商
  final: "{signed}。此后的测试不会改变本记录。"
  added: 如果这是记录的副本，请将以下文件发回，放入原记录的同一目录：
  record: 验收记录 {id}，校验和
  check: 密钥签署的是验收记录，而非本页。accept verify 可校验记录，并列出其全部签名。
  draft: 本文件没有数字签名。
  name: 姓名
  signature: 签字
  subset_term: 仅部分主机
  subset: 只含清单中 {total} 台主机里的 {count} 台，不代表其余主机或整个机柜的结论

filter:
  text: 主机、阶段、GPU 3、序列号、缺陷编号
  any: 全部结论
  shown: 显示 {shown} 台，共 {count} 台

spread:
  note: 中位数居中，两侧至少各显示 15%。红线为限值。
  others: 其他 {count} 项指标

reading:
  count: "{count} 个读数"
  range: "{low} 至 {high}"
  at_least: ≥ {min}
  at_most: ≤ {max}
  worst: 最差：{subject}
  varies: 限值因设备而异
  within: 在限值内
  outside: {one: 超限, other: "{count} 个超限"}
  unjudged: 未判定
  of_run: 以下数值测于 {when}。标有其他日期的问题项来自其他批次。
  apart: 远离同类中位数 {median}

chart:
  others: 其余 {count} 个
  limit: 限值 {limit}

evidence:
  from: 摘自
  none: 保存的输出中没有哪一行能单独说明该问题。完整输出见本阶段末尾。
  files: 各项检查的完整输出（gzip 文件）

duration:
  instant: 不足 1 秒
  seconds: "{seconds} 秒"
  minutes: "{minutes} 分 {seconds} 秒"
  hours: "{hours} 小时 {minutes} 分"

axis:
  seconds: 秒
  minutes: 分钟
  hours: 小时
  bytes: 消息大小
  requests: 并发请求数
  tokens: 输出 token/s

heat:
  direction: 方向为从行到列。
  scale: 比中位数 {median} 差
  distance: 偏离中位数 {median}
  under: 不足 {percent}%
  over: "{percent}% 及以上"

fabric:
  method: 主机两两互测。一次互测异常，双方都有嫌疑；只有当某台主机与互测正常的其他主机搭配仍然异常时，才认定它有故障。
  hosts: 主机数
  lanes: 网络平面数
  rounds: 轮数
  trials: 互测次数
  bad: 异常次数
  typical: 主机对中位数
  lane_map: 各主机在各网络平面的表现
  host_map: 各主机
  lane_map_note: 取每台主机最好的一次互测，因为一对主机的速度取决于较慢的一方。✕ 表示异常，? 表示没有测得数值。
  pair_map: 主机对
  pair_map_note: 取每对主机最差的一次互测中较慢的方向。
  worst_hosts: 此处为 {count} 台主机中最差的 {shown} 台。
  overview: 全部主机
  overview_note: 每列一台主机，每行一个网络平面。颜色最深的为异常，白色为未测。
  median_pair: {one: 正常的主机对, other: "{count} 对正常主机的中位数"}
  median_group: {one: 正常的主机组, other: "{count} 组正常主机的中位数"}
  accusations: 故障定位及依据
  no_accusation: 未发现可疑的主机或链路。
  more_accusations: 另有 {count} 项，定位依据见各主机页面。
  how_found: "{stage} 阶段的定位过程"
  groups: 多机联测
  pair: "{one} 与 {other}"
  cross: "{one} 与 {other}（跨交换机）"
  together: "{count} 台联测：{hosts}"
  no_figure: 无数值
  slow: 明显慢于主机对的中位数 {typical}
  vouches: 证明 {hosts} 正常
  sound: 本次互测中 {hosts} 未见异常
  past: 此后已重测。
  untold: 另有 {count} 次互测未列出。

part:
  chassis: 机箱
  board: 主板
  bmc: BMC
  cpu: CPU
  dimm: 内存条
  accelerator: 加速卡
  nic: 网卡
  disk: 硬盘
  cable: 线缆
  psu: 电源

sheet:
  racks: 机柜
  rack: 机柜
  rack_serial: 机柜序列号
  domain: NVLink 域
  hosts: 主机
  defects: 缺陷
  site_problems: 机房与测试环境问题
  checks: 检查项
  measurements: 测量值
  parts: 部件
  cables: 线缆
  port: 端口
  switch: 交换机
  switch_port: 交换机端口
  switch_id: 交换机 GUID
  id: 编号
  state: 状态
  host: 主机
  chassis_serial: 整机序列号
  position: 机柜位置
  slot: 槽位
  model: 型号
  part_serial: 部件序列号
  code: 代码
  finding: 问题描述
  action: 处理建议
  stages: 阶段
  first_seen: 首次发现
  last_seen: 最近发现
  closure: 修复或豁免情况
  evidence: 证据
  note: 备注
  owner: 类别
  subject: 对象
  verdict: 结论
  stage: 阶段
  check: 检查项
  status: 结果
  run: 批次
  terms: 测试条件
  why: 原因
  digest: 证据摘要
  metric: 指标
  value: 实测值
  unit: 单位
  at_least: 下限
  at_most: 上限
  source: 限值依据
  kind: 部件
  firmware: 固件
  open: 待处理
  waived: 已豁免
  fixed: 已修复
  site: 机房
  setup: 测试环境
  cause: 原因
  part: 部件
  symptoms: 伴随现象
  lines: 原始输出
  cable_serial: 线缆序列号
  ids: 编号
  own_test: 本站测试
  chassis: 机箱 {serial}
  not_among: 缺失的设备不在此列：{present}
  repair_hint: 维修后执行 accept repair {inventory} HOST --finding ID --note TEXT --name PERSON，再执行 accept run {inventory} --failed。每项的第一个编号涵盖其伴随现象。
  fixed_in: 在批次 {run} 中已消除
  waived_by: 由 {name} 豁免，有效期至 {expires}：{reason}

document:
  no_defect: 没有缺陷记录。
  none_for_vendor: 没有需要厂商处理的缺陷。
  signed: 由 {name} 于 {time:%Y-%m-%d %H:%M} UTC 签署
  not_accepted: 未予验收（{verdict}）：{hosts}
  with_waiver: 含豁免项：{hosts}
  record: 验收记录 {id}：{path}
  checksum: 校验和：{checksum}
  key: 签名密钥：{key}
  unsigned: 无数字签名：此记录未经任何密钥签名，无法确认出自何人。
  masked: 以下文件中的密码或令牌已替换为 [secret]：{files}
  contents: |
    hosts/{host}.html：本机的报告页面，含日志链接
    defects.csv：各故障部件，及其槽位、序列号、伴随现象和处理建议
    reproduce.txt：复现命令，及各问题项对应的输出行
    runs/：各工具的原始输出（gzip 格式）
    vendor/：厂商诊断工具的报告（如已采集）
    report.json：测试结果
    SHA256SUMS：可用 `sha256sum -c SHA256SUMS` 校验全部文件

diff:
  simulated: 模拟主机（SIMULATED）。这些结果与真实硬件无关。
  only: 仅 {side} 有：{hosts}
  none: 没有差异。
  outcome: 测试结果
  version: 版本
  setting: 设置
  part: 部件
  measurement: 指标
  coverage: 仅一方有
  change: 变化
  hosts: 主机
  worse: 变差
  better: 变好
  all: 全部 {count} 台
  more: ……另有 {count} 项，可用 --all 查看。

repro:
  trial: "{count} 台主机的联合测试。请在各主机上同时运行本脚本，并以该主机的名称作为参数。"
  title: "{host} 上的 {check}：在批次 {run} 中为{status}"
  end_of: 没有直接相关的输出行。{path} 的末尾如下：
  not_reached: 未执行到
  builtin: "{tool} 内置于 accept，主机上并未安装。"
  container: 在镜像 {image} 中运行。请用一个空目录代替其工作目录。
  files: 其目录中需要有这些文件：{files}
  secret: 先将 {name} 设为主机清单中 {variable} 的值。
  sampler: 同时每 {seconds:g} 秒执行一次：{command}
  run_again: 若要计入验收结果，请正式重测：{command}
  multi_node: 此检查项需要对端主机同时运行，无法用 --execute 复现。
  growth: 此检查项判定的是整个批次加压后的变化，无法用 --execute 复现。
  compared: 此结果并非只由这些命令得出，无法用 --execute 复现。
  never_ran: 此检查项的命令均未运行，无法用 --execute 复现。
  came_back: 故障已复现。
  other_fault: 原故障未复现，但检查发现了其他故障。
  gone: 故障未复现。验收结果不因此改变。
  still_sound: 检查再次合格。
  cannot_tell: 证据不可用，无法判断故障是否复现。
