---
argument_specs:
  main:
    short_description: Run the site's own checks
    options:
      site_checks:
        description: The checks that were found beside the inventory, each with a checksum. accept fills it in.
        type: list
        elements: str
        default: []
        context:
          stronger: higher
          required: checks of the site's own
          remedy: Put a YAML file in checks/, beside the inventory. docs/workloads.md has an example.
