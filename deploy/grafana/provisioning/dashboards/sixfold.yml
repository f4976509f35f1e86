apiVersion: 1
providers:
  - name: sixfold
    type: file
    options:
      path: /opt/sixfold/share/deploy/grafana/dashboards
