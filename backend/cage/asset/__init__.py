"""Asset types, their JSON form and their kinematics. Needs numpy alone."""
