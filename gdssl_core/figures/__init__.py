"""Everything that is drawn: Plotly `charts`, interactive `viewers`, and `layouts` of points."""
