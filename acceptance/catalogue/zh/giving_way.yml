findings:
  host.busy:
    message: 加速卡上出现了他人的任务，负载已结束且没有结果：{processes}
    action: 迁走主机上的业务或等其结束，然后重测该阶段。若该进程是监控程序，请将其名称加入 `run.harmless_processes`。
  partner.busy:
    message: 没有结果，因为对端 {partner} 已让位于他人的任务
    action: 待两台主机都空闲后重测该阶段。
