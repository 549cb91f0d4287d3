"""Which codes fit these turns? Three engines behind one protocol, and what is built on that protocol."""
