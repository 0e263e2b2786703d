"""What is made for others to see: pictures, worksheets, clips and data sets."""
