"""Heavy work, such as files and pictures, kept away from every other server's orders."""
