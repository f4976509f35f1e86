# For `promtool test rules`. Each alert has a node that must raise it, and one that must not.
rule_files:
  - ../../deploy/prometheus/alerts.yml
evaluation_interval: 1m

tests:
  - name: one node stops, and later the other
    interval: 1m
    input_series:
      - series: up{instance="a", job="sixfold"}
        values: 1 0x20
      - series: up{instance="b", job="sixfold"}
        values: 1x9 0x10
    alert_rule_test:
      - {eval_time: 2m, alertname: SixfoldNodeDown, exp_alerts: []}
      - eval_time: 5m
        alertname: SixfoldNodeDown
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, job: sixfold}
            exp_annotations:
              summary: a does not answer, but other nodes do.
      - {eval_time: 5m, alertname: SixfoldDown, exp_alerts: []}
      - eval_time: 12m
        alertname: SixfoldDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Sixfold node answers.
      - {eval_time: 12m, alertname: SixfoldNodeDown, exp_alerts: []}

  - name: a job that is missing counts as down
    interval: 1m
    input_series:
      - series: up{instance="a", job="other"}
        values: 1x5
    alert_rule_test:
      - eval_time: 2m
        alertname: SixfoldDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Sixfold node answers.

  - name: a short outage of the database is not told
    interval: 1m
    input_series:
      - series: sixfold_database_up{instance="a"}
        values: 1 0 0 0
      - series: sixfold_database_up{instance="b"}
        values: 1 1 1 0
    alert_rule_test:
      - eval_time: 3m
        alertname: SixfoldDatabaseDown
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: a cannot use PostgreSQL, so moves wait.

  - name: commits are stuck on one node, busy on another, and without a database on a third
    interval: 15s
    input_series:
      - series: sixfold_queue_length{instance="a", queue="commit"}
        values: 4x20
      - series: sixfold_commit_seconds_count{instance="a"}
        values: 9x20
      - series: sixfold_database_up{instance="a"}
        values: 1x20
      - series: sixfold_queue_length{instance="b", queue="commit"}
        values: 4x20
      - series: sixfold_commit_seconds_count{instance="b"}
        values: 0+9x20
      - series: sixfold_database_up{instance="b"}
        values: 1x20
      - series: sixfold_queue_length{instance="c", queue="commit"}
        values: 4x20
      - series: sixfold_commit_seconds_count{instance="c"}
        values: 9x20
      - series: sixfold_database_up{instance="c"}
        values: 0x20
    alert_rule_test:
      - eval_time: 3m
        alertname: SixfoldCommitsStuck
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, queue: commit}
            exp_annotations:
              summary: PostgreSQL answers a, but stores no move.

  - name: an upgrade and its roll-back are not a crash loop
    interval: 1m
    input_series:
      - series: process_start_time_seconds{instance="a", job="sixfold"}
        values: 1 60 120 180
      - series: process_start_time_seconds{instance="b", job="sixfold"}
        values: 1 60 120 120
    alert_rule_test:
      - eval_time: 3m
        alertname: SixfoldRestarting
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, job: sixfold}
            exp_annotations:
              summary: a started 3 times in 15 minutes.

  - name: tables lost long ago are forgotten
    interval: 1m
    input_series:
      - series: sixfold_tables_lost_total{instance="a"}
        values: 0x14 3x5
      - series: sixfold_tables_lost_total{instance="b"}
        values: 0 3x19
    alert_rule_test:
      - eval_time: 18m
        alertname: SixfoldTablesLost
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: a let its lease run out, and lost tables to other nodes.

  - name: a table that stops is reported
    interval: 1m
    input_series:
      - series: sixfold_tables_stopped_total{instance="a"}
        values: 0x4 1x5
      - series: sixfold_tables_stopped_total{instance="b"}
        values: 0x10
    alert_rule_test:
      - eval_time: 8m
        alertname: SixfoldTableStopped
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A table on a is damaged, or PostgreSQL refuses its events.

  - name: failed probes and refused requests are not errors
    interval: 1m
    input_series:
      - series: sixfold_http_requests_total{instance="a", area="api", status="404"}
        values: 0+90x20
      - series: sixfold_http_requests_total{instance="b", area="api", status="404"}
        values: 0+90x20
      - series: sixfold_http_requests_total{instance="a", area="api", status="500"}
        values: 0+10x20
      - series: sixfold_http_requests_total{instance="b", area="probe", status="503"}
        values: 0+10x20
    alert_rule_test:
      - {eval_time: 8m, alertname: SixfoldServerErrors, exp_alerts: []}
      - eval_time: 15m
        alertname: SixfoldServerErrors
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: a fails 10% of requests.

  - name: certificates
    interval: 1m
    input_series:
      - series: sixfold_certificate_expiry_timestamp_seconds{instance="a"}
        values: 500000x70
      - series: sixfold_certificate_expiry_timestamp_seconds{instance="b"}
        values: 700000x70
      - series: sixfold_certificate_reloads_total{instance="a", result="failed"}
        values: 0 0 1
      - series: sixfold_certificate_reloads_total{instance="b", result="ok"}
        values: 0 0 1
    alert_rule_test:
      - eval_time: 65m
        alertname: SixfoldCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The certificate that a itself serves ends within a week.
      - eval_time: 2m
        alertname: SixfoldCertificateNotReloaded
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, result: failed}
            exp_annotations:
              summary: a refused a new certificate, and serves the old one.

  - name: the daily backups stop
    interval: 5m
    input_series:
      - series: sixfold_last_backup_timestamp_seconds{instance="a"}
        values: 1x340
    alert_rule_test:
      - {eval_time: 26h, alertname: SixfoldBackupMissing, exp_alerts: []}
      - eval_time: 27h
        alertname: SixfoldBackupMissing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The last daily backup is over 26 hours old.

  - name: backups are off
    interval: 5m
    input_series:
      - series: sixfold_last_backup_timestamp_seconds{instance="a"}
        values: 0x340
    alert_rule_test:
      - {eval_time: 27h, alertname: SixfoldBackupMissing, exp_alerts: []}

  - name: 2% of moves are slow on one node, and 0.5% on the other
    interval: 1m
    input_series:
      - series: sixfold_move_seconds_bucket{instance="a", le="0.25"}
        values: 0+980x20
      - series: sixfold_move_seconds_bucket{instance="b", le="0.25"}
        values: 0+995x20
      - series: sixfold_move_seconds_bucket{instance="a", le="1"}
        values: 0+1000x20
      - series: sixfold_move_seconds_bucket{instance="b", le="1"}
        values: 0+1000x20
      - series: sixfold_move_seconds_bucket{instance="a", le="+Inf"}
        values: 0+1000x20
      - series: sixfold_move_seconds_bucket{instance="b", le="+Inf"}
        values: 0+1000x20
    alert_rule_test:
      - {eval_time: 8m, alertname: SixfoldMovesSlow, exp_alerts: []}
      - eval_time: 15m
        alertname: SixfoldMovesSlow
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: On a one move in a hundred takes over 250 ms.

  - name: the same for commits
    interval: 1m
    input_series:
      - series: sixfold_commit_seconds_bucket{instance="a", le="0.1"}
        values: 0+980x20
      - series: sixfold_commit_seconds_bucket{instance="b", le="0.1"}
        values: 0+995x20
      - series: sixfold_commit_seconds_bucket{instance="a", le="1"}
        values: 0+1000x20
      - series: sixfold_commit_seconds_bucket{instance="b", le="1"}
        values: 0+1000x20
      - series: sixfold_commit_seconds_bucket{instance="a", le="+Inf"}
        values: 0+1000x20
      - series: sixfold_commit_seconds_bucket{instance="b", le="+Inf"}
        values: 0+1000x20
    alert_rule_test:
      - eval_time: 15m
        alertname: SixfoldCommitsSlow
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: On a one commit in a hundred takes over 100 ms.

  - name: 20% of searches wait on one node, and 5% on the other
    interval: 1m
    input_series:
      - series: sixfold_thought_wait_seconds_bucket{instance="a", le="2.5"}
        values: 0+800x20
      - series: sixfold_thought_wait_seconds_bucket{instance="b", le="2.5"}
        values: 0+950x20
      - series: sixfold_thought_wait_seconds_bucket{instance="a", le="10"}
        values: 0+1000x20
      - series: sixfold_thought_wait_seconds_bucket{instance="b", le="10"}
        values: 0+1000x20
      - series: sixfold_thought_wait_seconds_bucket{instance="a", le="+Inf"}
        values: 0+1000x20
      - series: sixfold_thought_wait_seconds_bucket{instance="b", le="+Inf"}
        values: 0+1000x20
    alert_rule_test:
      - eval_time: 15m
        alertname: SixfoldSearchesWaiting
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: On a one search in ten waits over 2.5 s for a thread.

  - name: AI seats that play below their level are told, but not hurried exhibitions
    interval: 1m
    input_series:
      - series: sixfold_hurried_thoughts_total{instance="a", purpose="move"}
        values: 0+300x20
      - series: sixfold_thought_seconds_count{instance="a", purpose="move"}
        values: 0+1000x20
      - series: sixfold_hurried_thoughts_total{instance="b", purpose="move"}
        values: 0+200x20
      - series: sixfold_hurried_thoughts_total{instance="b", purpose="exhibition"}
        values: 0+1000x20
      - series: sixfold_thought_seconds_count{instance="b", purpose="move"}
        values: 0+1000x20
    alert_rule_test:
      - eval_time: 15m
        alertname: SixfoldSearchesHurried
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: On a over a quarter of the AI's moves are hurried.

  - name: one burst at a queue is not told
    interval: 1m
    input_series:
      - series: sixfold_overflows_total{instance="a", queue="passwords"}
        values: 0+5x20
      - series: sixfold_overflows_total{instance="b", queue="passwords"}
        values: 0 500x19
    alert_rule_test:
      - eval_time: 15m
        alertname: SixfoldQueueOverflowing
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, queue: passwords}
            exp_annotations:
              summary: The passwords queue of a keeps refusing work.

  - name: descriptors
    interval: 1m
    input_series:
      - series: process_open_fds{instance="a", job="sixfold"}
        values: 900x10
      - series: process_open_fds{instance="b", job="sixfold"}
        values: 700x10
      - series: process_max_fds{instance="a", job="sixfold"}
        values: 1000x10
      - series: process_max_fds{instance="b", job="sixfold"}
        values: 1000x10
    alert_rule_test:
      - eval_time: 6m
        alertname: SixfoldFilesRunningOut
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, job: sixfold}
            exp_annotations:
              summary: a uses 90% of its descriptors.

  - name: an engine that comes back is not told
    interval: 1m
    input_series:
      - series: sixfold_engine_threads{instance="a", engine="fish"}
        values: 0x10
      - series: sixfold_engine_threads{instance="b", engine="fish"}
        values: 0 0 1x8
    alert_rule_test:
      - eval_time: 6m
        alertname: SixfoldEngineDown
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, engine: fish}
            exp_annotations:
              summary: The engine fish does not run on a.

  - name: a lost GPU
    interval: 1m
    input_series:
      - series: sixfold_farm_device_failed{instance="a"}
        values: 0 1 0
      - series: sixfold_farm_device_failed{instance="b"}
        values: 0 0
    alert_rule_test:
      - eval_time: 1m
        alertname: SixfoldGpuLost
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The eval farm of a lost its GPU, and uses the CPU.
      - eval_time: 2m
        alertname: SixfoldGpuLost
        exp_alerts: []

  - name: a GPU that is taken back and lost again
    interval: 1m
    input_series:
      - series: sixfold_farm_device_losses_total{instance="a"}
        values: 0 1 1 2 2 3
      - series: sixfold_farm_device_losses_total{instance="b"}
        values: 0 1 1 1 1 1
    alert_rule_test:
      - eval_time: 5m
        alertname: SixfoldGpuUnsteady
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The eval farm of a keeps losing its GPU.
