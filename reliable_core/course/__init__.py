"""What a student works through beside the pictures: theorems with their conditions, and exercises."""
