"""From text to events and links: the steps that training and inference share."""
