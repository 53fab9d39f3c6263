"""What only all the rows together can tell, in SQL that both engines read. See settlement.py."""
