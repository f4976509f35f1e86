global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard know the servers by this job's name.
  - job_name: sixfold
    static_configs:
      # Each node's own HTTP address. Nginx does not pass /metrics on.
      - targets: ["127.0.0.1:8080"]

# To be told of alerts:
# alerting:
#   alertmanagers:
#     - static_configs:
#         - targets: ["127.0.0.1:9093"]
