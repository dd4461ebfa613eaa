"""All that the product knows of furniture. Other packages ask here, and compare no names of their own."""
