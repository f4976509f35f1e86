# "critical" means that people cannot play. "warning" can wait for the morning.
groups:
  - name: sixfold-availability
    rules:
      - alert: SixfoldDown
        expr: absent(up{job="sixfold"} == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No Sixfold node answers.

      - alert: SixfoldNodeDown
        expr: up{job="sixfold"} == 0 and on (job) up{job="sixfold"} == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer, but other nodes do."

      - alert: SixfoldDatabaseDown
        expr: sixfold_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot use PostgreSQL, so moves wait."

      # The histograms cannot show this, since they count only what has finished.
      - alert: SixfoldCommitsStuck
        expr: >
          sixfold_queue_length{queue="commit"} > 0
          and on (instance) rate(sixfold_commit_seconds_count[1m]) == 0
          and on (instance) sixfold_database_up == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "PostgreSQL answers {{ $labels.instance }}, but stores no move."

      - alert: SixfoldRestarting
        expr: changes(process_start_time_seconds{job="sixfold"}[15m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} started {{ $value }} times in 15 minutes."

      - alert: SixfoldTablesLost
        expr: increase(sixfold_tables_lost_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} let its lease run out, and lost tables to other nodes."

      - alert: SixfoldTableStopped
        expr: increase(sixfold_tables_stopped_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A table on {{ $labels.instance }} is damaged, or PostgreSQL refuses its events."

      - alert: SixfoldServerErrors
        expr: >
          sum by (instance) (rate(sixfold_http_requests_total{area!="probe", status=~"5.."}[5m]))
          / sum by (instance) (rate(sixfold_http_requests_total{area!="probe"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} fails {{ $value | humanizePercentage }} of requests."

      - alert: SixfoldCertificateExpiring
        expr: sixfold_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The certificate that {{ $labels.instance }} itself serves ends within a week."

      - alert: SixfoldCertificateNotReloaded
        expr: increase(sixfold_certificate_reloads_total{result="failed"}[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refused a new certificate, and serves the old one."

      # The gauge is 0 where backups are off. A day may have 25 hours, and a backup takes a while.
      - alert: SixfoldBackupMissing
        expr: time() - max(sixfold_last_backup_timestamp_seconds > 0) > 26 * 3600
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The last daily backup is over 26 hours old.

  - name: sixfold-capacity
    rules:
      - alert: SixfoldMovesSlow
        expr: >
          histogram_quantile(0.99, sum by (instance, le) (rate(sixfold_move_seconds_bucket[5m])))
          > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "On {{ $labels.instance }} one move in a hundred takes over 250 ms."

      - alert: SixfoldCommitsSlow
        expr: >
          histogram_quantile(0.99, sum by (instance, le) (rate(sixfold_commit_seconds_bucket[5m])))
          > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "On {{ $labels.instance }} one commit in a hundred takes over 100 ms."

      - alert: SixfoldQueueOverflowing
        expr: rate(sixfold_overflows_total[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.queue }} queue of {{ $labels.instance }} keeps refusing work."

      - alert: SixfoldFilesRunningOut
        expr: process_open_fds{job="sixfold"} / process_max_fds > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} uses {{ $value | humanizePercentage }} of its descriptors."

  - name: sixfold-ai
    rules:
      - alert: SixfoldSearchesWaiting
        expr: >
          histogram_quantile(0.9,
            sum by (instance, le) (rate(sixfold_thought_wait_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "On {{ $labels.instance }} one search in ten waits over 2.5 s for a thread."

      - alert: SixfoldSearchesHurried
        expr: >
          sum by (instance) (rate(sixfold_hurried_thoughts_total{purpose="move"}[5m]))
            / sum by (instance) (rate(sixfold_thought_seconds_count{purpose="move"}[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "On {{ $labels.instance }} over a quarter of the AI's moves are hurried."

      - alert: SixfoldEngineDown
        expr: sixfold_engine_threads == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The engine {{ $labels.engine }} does not run on {{ $labels.instance }}."

      - alert: SixfoldGpuLost
        expr: sixfold_farm_device_failed == 1
        labels: {severity: warning}
        annotations:
          summary: "The eval farm of {{ $labels.instance }} lost its GPU, and uses the CPU."

      - alert: SixfoldGpuUnsteady
        expr: increase(sixfold_farm_device_losses_total[1h]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "The eval farm of {{ $labels.instance }} keeps losing its GPU."
