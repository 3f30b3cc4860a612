description: Reads every host in seconds, busy or not, and loads none. For `accept validate`, every few minutes.
watch: true
settings:
  run: {reconnect_seconds: 30}
