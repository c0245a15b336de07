"""The whole lab as plain files, for any web host: `linreg-lab --site DIR`."""

from linreg_ui.export.site.build import build_site
from linreg_ui.export.site.folder import SiteError

__all__ = ["SiteError", "build_site"]
