"""What each tab asks the server, and the answer that it draws."""
