"""A page in the browser for deciding on questions, or for rating them blind."""
