"""The languages on offer: gettext catalogs, and the messages that they translate."""
