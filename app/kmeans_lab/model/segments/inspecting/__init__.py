"""What a table shows about itself, before anything is chosen. The steps in `preparing` act on this evidence."""
