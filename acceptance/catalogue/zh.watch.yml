units:
  times: 次

details:
  MIG switches NVLink off: MIG 会关闭 NVLink
