      # Install what the build needs here.
