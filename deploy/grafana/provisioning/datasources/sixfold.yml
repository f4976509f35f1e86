apiVersion: 1
datasources:
  - name: Sixfold Prometheus
    uid: sixfold-prometheus
    type: prometheus
    access: proxy
    url: http://127.0.0.1:9090
    jsonData:
      # Prometheus's scrape_interval, from which Grafana works out $__rate_interval.
      timeInterval: 15s
