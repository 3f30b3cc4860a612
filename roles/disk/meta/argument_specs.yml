---
argument_specs:
  main:
    short_description: Write, verify and time the disks, and read their health
    options:
      disk_seconds:
        description: The time for each folder, which the four access patterns share equally. Verification comes on top.
        type: int
        default: 600
        context: {stronger: higher}
      disk_paths:
        description: Folders to test, one on each file system. Empty means the work folder.
        type: list
        elements: str
        default: []
        context:
          stronger: higher
          pattern: /[^:$\\]*
          expected: an absolute path without a colon, dollar or backslash, which fio would interpret
      disk_mb:
        description: >-
          The size of the scratch file in MiB. All of it is written, read back and verified. The folder needs 10% more
          room than that.
        type: int
        default: 8192
        context: {stronger: higher}
      disk_jobs:
        description: The processes of each random access pattern. One alone cannot saturate an NVMe disk.
        type: int
        default: 4
      disk_depth:
        description: The requests that each process keeps in flight.
        type: int
        default: 32
      disk_engine:
        description: fio's I/O engine. `psync` works everywhere, but only at a depth of 1.
        default: libaio
        choices: [libaio, io_uring, posixaio, psync]
        context: {stronger: same}
      disk_raw_seconds:
        description: >-
          How long each unused NVMe drive is read, but at most half of `disk.seconds`. Nothing is written to it. 0
          leaves such drives alone.
        type: int
        default: 60
        context: {min: 0, stronger: higher}
