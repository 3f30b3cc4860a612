# This machine, without SSH. Try: accept run local --plan quick
all:
  hosts:
    localhost:
      ansible_connection: local
      accept_profile: auto
      accept_plan: quick
