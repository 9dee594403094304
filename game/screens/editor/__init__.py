"""The editor as it is seen and worked: its panels, its keys and its picture."""
