giving-way:
  stages: integrity
  hosts:
    taken:
      Somebody's job comes to a GPU under test:
        - job_arrives after=integrity seconds=20
        - ERROR integrity.host host.busy
