"""All SQL, the migrations and the embedded server. Results come back as frozen values."""
