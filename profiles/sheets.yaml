# Changes nothing. It names the studies that only find symbols on sheets, such as pid-sheets.
