# Alerts on what `accept validate --textfile` writes. Name this file under Prometheus's rule_files.
groups:
  - name: accept-hardware
    rules:
      - alert: AcceptDefect
        expr: accept_defect == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} {{ $labels.part }}: {{ $labels.code }} {{ $labels.figure }}"
          description: "`accept defects {{ $labels.inventory }}` has the next step for {{ $labels.id }}."

      - alert: AcceptRejectedHostInService
        expr: >-
          accept_host_out_of_service == 0
          and on (inventory, host) accept_host_verdict{verdict="REJECTED"} == 1
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.host }} is REJECTED, and accept does not keep jobs off it"
          description: Take it out of service. accept_drain_limit is reached, or no scheduler is set.

      - alert: AcceptHostOverdue
        expr: accept_host_overdue == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} has passed no validation for accept_overdue"
          description: It may always be busy. Free it for one validation.

      - alert: AcceptHostIncomplete
        expr: accept_host_incomplete == 1
        labels: {severity: warning}
        annotations:
          summary: "The last validation of {{ $labels.host }} came to no verdict"
          description: "Run `accept doctor {{ $labels.inventory }} --limit {{ $labels.host }}`."

      # Measured from the watch's own time, so that a watch that stops is one alert, not one a host.
      # A host under test is not watched: keep this above the --budget of your validations.
      - alert: AcceptHostNotWatched
        expr: >-
          accept_watch_timestamp_seconds
          - on (inventory) group_right () accept_host_watched_timestamp_seconds > 3 * 3600
          unless on (inventory, host) accept_host_verdict{verdict="REJECTED"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The watch has not read all of {{ $labels.host }} for 3 hours"
          description: "Run `accept doctor {{ $labels.inventory }} --limit {{ $labels.host }}`."

  - name: accept-itself
    rules:
      - alert: AcceptValidationFailed
        expr: accept_validation_success == 0
        labels: {severity: warning}
        annotations:
          summary: "The validation of {{ $labels.inventory }} could not do its work"
          description: See the journal of its timer, or cron's log.

      # For a validation each night. Raise it if yours skips days.
      - alert: AcceptValidationStopped
        expr: time() - accept_validation_timestamp_seconds > 36 * 3600
        labels: {severity: warning}
        annotations:
          summary: "No validation of {{ $labels.inventory }} has ended for 36 hours"
          description: See `accept schedule --list`, and the journal of its timer or cron's log.

      - alert: AcceptWatchFailed
        expr: accept_watch_success == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The watch of {{ $labels.inventory }} cannot do its work"
          description: See the journal of its timer, or cron's log.

      # For a watch every few minutes.
      - alert: AcceptWatchStopped
        expr: time() - accept_watch_timestamp_seconds > 3600
        labels: {severity: warning}
        annotations:
          summary: "No watch of {{ $labels.inventory }} has reported for an hour"
          description: See `accept schedule --list`, and the journal of its timer or cron's log.

      # accept_simulated is in every file, whoever wrote it.
      - alert: AcceptMetricsMissing
        expr: absent(accept_simulated)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Prometheus has no metrics of accept
          description: See that node_exporter runs on the controller, and can read the --textfile.
