"""What is inside each kind of appliance, and on the backs of its doors. None of it has a collider."""
