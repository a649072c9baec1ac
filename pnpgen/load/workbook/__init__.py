"""Reading the sheets of xlsx and ods workbooks as rows of text, with their pictures."""
