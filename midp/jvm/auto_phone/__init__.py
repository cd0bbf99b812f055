"""`--phone auto`: working out which phone a jar was made for, without running it.

`contents` reads what the classes and pictures show, `labels` what the file name and the attributes
say, `screens` turns those into a size, and `choice` puts the profile together. A recording carries
that profile, so these rules can improve without desyncing any.
"""

from midp.jvm.auto_phone.choice import PhoneChoice, choose_phone

__all__ = ["PhoneChoice", "choose_phone"]
