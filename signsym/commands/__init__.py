"""What the commands do, each in a module that is imported only when it runs."""
