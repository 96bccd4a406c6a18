from reliable_core.ui.page import show

show("rivals")
