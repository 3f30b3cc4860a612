# What the lines that show a finding hold, where its own figures and quotations would not tell them from others.
# A key is a finding's code or its metric, in which `*` is a wildcard. The first that fits counts. Case is ignored.
"gpu.missing gpu.unattached": attached_gpus
"pcie.dead": Unknown header type|rev ff
"pcie.narrow pcie.slow pcie.below_* pcie.lesser_slot": 'Lnk(Cap|Sta):|^\d+, 0{8}:'
"gpu.ecc_mode": current_ecc
"*ecc_errors": (uncorrectable|double.bit).*[>:] ?[1-9]
"gpu.new_bad_rows": <(remapped_row_unc|remapped_row_corr|retired_count)>[1-9]
"gpu.hot_at_rest": thermal_slowdown>Active|<gpu_temp>
"burn.power_brake burn.throttled": '0x0+[1-9a-f]?[2-9a-f][0-9a-f]\b|0x0+[89a-f]\b'
"nvlink.down nvlink.dropped nvlink.none p2p.few_links": inactive
"hccs.unhealthy hccs.down": hccs (health|lane mode)
"links.down links.degraded links.wrong_layer": '^(State|Physical state|Rate|Link layer):|active_width'
"links.bit_errors": Effective Physical BER|Symbol BER
"links.ecn": /ecn/.* 0$
"links.pfc": prio-pfc|^enabled
"ports.unstable": (link_downed|link_error_recovery)\s[1-9]
"cabling.*": ==>|SysName|PortID|System Name|Port ID
"cable_temperature": ^Temperature
"soak.slow rdma_write_bandwidth npu_roce_bandwidth": '^\d+ \d+ [\d.]+ [\d.]+ [\d.]+$'
"npu_port.down npu_port.went_down": link status
"npu_port.tls": tls switch
"npu_port_speed": ^Speed
"disk.failing": '"passed": false|"critical_warning": [1-9]'
"disk.media_errors": media_errors
"memory.*uncorrected": ue_count [1-9]
"memory.corrected": ce_count [1-9]
"cpu.too_hot": temp\d+_input (9\d|1\d\d)\d{3}
"bmc.psus_missing": ^PSU?\W?\d+.*Status
"bmc.fans_missing": ^fan.*(\| ns\b|\b0 RPM)
"c2c.off": c2c_mode
"domain.unhealthy fabric.unhealthy": <(summary|bandwidth)>
"vote.outvoted": '"event": "unit"'
"probe.wrong_*": '"event": "(mismatch|corruption)"'
"nccl.wrong_data": 'Out of bounds values : [1-9]|"event": "corruption"'
"bandwidth.wrong_data": Invalid value|ERROR
"burn.slow burn.unsteady burn_*_rate": 'Gflop/s|"event": "progress"'
"soak.went_down ports.went_down": /(phys_)?state [^45]
"network.loss network.black_hole": '[1-9][\d.]*% packet loss'
"cuda_multiprocessors": Multiprocessors|"sms"
