//! What the director should hear of.

/// Each names its place.
pub(crate) enum Complaint {
    Unreadable(String),
    /// A pair has played a board twice.
    Repeat(String),
    Remark(String),
    /// A score that its contract and tricks cannot give. It stands.
    Slip(String),
}

impl Complaint {
    pub(crate) fn text(&self) -> &str {
        let (Self::Unreadable(text) | Self::Repeat(text) | Self::Remark(text) | Self::Slip(text)) = self;
        text
    }

    pub(crate) fn slip(&self) -> Option<&str> {
        matches!(self, Self::Slip(_)).then(|| self.text())
    }
}
