"""The web pages in which a team runs studies, takes calls as a wizard, labels them and retrains."""
