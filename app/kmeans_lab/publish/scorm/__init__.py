"""The static site as a SCORM 1.2 package, which reports a student's progress to the course site around it."""
