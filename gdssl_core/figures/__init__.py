"""Data in; Plotly figures, layouts and the graph viewer's input out."""
